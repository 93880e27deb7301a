package tidemark.verdict;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.rows.Values;

/**
 * One thing on which the parties are not all agreed.
 *
 * @param list the name of the expected list, or of the count, if it is about one
 * @param columns those that differ between rows with this key; none if it is their number that differs
 * @param rows each party's, without the key. A missing row is none, and a doubled one two.
 * @param apart each pair of parties that differ
 */
public record Difference(
        Subject subject,
        @Nullable String list,
        Map<String, @Nullable Object> key,
        List<String> columns,
        Map<Party, List<Map<String, @Nullable Object>>> rows,
        Set<Set<Party>> apart) {
    public enum Subject {
        /** There is nothing to compare. */
        NOTHING,
        /** A side does not have this output at all. */
        OUTPUT,
        COLUMN,
        /** The final table, drain included. */
        ROW,
        /** The steps at which a key's rows came and went. */
        STEP,
        /** In append mode, a side takes rows back. */
        RETRACTION,
        /** That of the sides' watermarks. */
        DELAY,
        PARQUET,
        BATCH_QUERY,
        EXPECTED,
        COUNT,
        READ,
        WATERMARK
    }

    public boolean separates(Party one, Party other) {
        return !one.equals(other) && apart.contains(Set.of(one, other));
    }

    /** Whether it lies between two sides. */
    public boolean partsSides() {
        return apart.stream().anyMatch(pair -> pair.stream().allMatch(Party.OfSide.class::isInstance));
    }

    /** Whether it is more than a difference between sides: there was nothing to compare, or one is wrong by itself. */
    boolean isFault(Clock clock) {
        return subject == Subject.NOTHING
                || rows.keySet().stream()
                        .anyMatch(party -> party instanceof Party.Witness
                                || (party instanceof Party.OfSide each && strays(each.side(), clock)));
    }

    /** Whether the side says something else than the model on its clock. */
    public boolean strays(Side side, Clock clock) {
        return separates(new Party.OfSide(side), new Party.OfModel(Timing.of(side, clock)));
    }

    /** Whether the side differs from anyone but those who keep another clock. */
    public boolean involves(Side side, Clock clock) {
        return rows.keySet().stream()
                .filter(other -> separates(new Party.OfSide(side), other))
                .anyMatch(other -> other instanceof Party.OfSide peer
                        ? Timing.of(peer.side(), clock) == Timing.of(side, clock)
                        : other instanceof Party.Witness || strays(side, clock));
    }

    /** A row as {@code requests=4 errors=0}. */
    public static String text(Map<String, @Nullable Object> cells) {
        return cells.entrySet().stream()
                .map(cell -> cell.getKey() + "=" + Values.text(cell.getValue()))
                .collect(Collectors.joining(" "));
    }
}
