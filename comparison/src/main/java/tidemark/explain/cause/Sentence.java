package tidemark.explain.cause;

import java.util.List;
import tidemark.history.Step;

/** The key of a message with its values, to be put into a language later. A value may be a sentence, or a list. */
public record Sentence(String key, List<Object> values) {
    /** A text that comes from data, in both languages. */
    public record Translated(String english, String french) {}

    /** A step, which is told by its batch. */
    public record StepOf(List<Step> steps, int number) {}

    /** {@code 1 record}, {@code 12 records}. */
    public record Count(long count, String noun) {}

    public static Sentence of(String key, Object... values) {
        return new Sentence(key, List.of(values));
    }
}
