package tidemark.verdict;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import tidemark.result.CodePoints;
import tidemark.result.WindowKey;

/**
 * One thing that is compared.
 *
 * @param number the step or the batch, for a subject that has one
 * @param name the borough, or an expected alert's cells
 */
public record Fact(
        Subject subject,
        @Nullable Integer number,
        @Nullable WindowKey window,
        @Nullable String name) {
    static final Comparator<Fact> ORDER = Comparator.comparing(Fact::subject)
            .thenComparing(Fact::number, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Fact::window, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Fact::name, Comparator.nullsFirst(CodePoints::compare));

    public enum Subject {
        /** There is something to compare at all. */
        ROWS,
        WINDOW,
        EMITTED,
        ALERT,
        EXPECTED,
        LATE,
        BOROUGH,
        BATCH_QUERY,
        UNMATCHED,
        READ,
        WATERMARK
    }

    public static Fact of(Subject subject) {
        return new Fact(subject, null, null, null);
    }
}
