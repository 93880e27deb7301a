package tidemark.intake.formats;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tidemark.errors.Refusal;

/** Makes a job's record of a line or a row. */
public interface Conversion {
    /** One record, with its values by name, and whole as JSON. */
    record Item(long line, Fields fields, boolean pointIsDecimal, Supplier<JsonNode> whole) {}

    interface Attempt {
        Entry make() throws Unreadable;
    }

    Entry.Accepted convert(Item item) throws Unreadable;

    /** A line is left out, set aside with its reason, or read. One that could mean two things stops the run. */
    static Entry entry(Raw raw, Predicate<Supplier<String>> only, long line, Supplier<String> text, Attempt attempt) {
        try {
            return only.test(text) ? attempt.make() : new Entry.LeftOut(line);
        } catch (Unreadable bad) {
            return new Entry.Rejected(line, bad.reason(), text.get());
        } catch (Refusal ambiguous) {
            throw new Refusal(raw.place(line) + ": " + ambiguous.getMessage(), ambiguous);
        }
    }
}
