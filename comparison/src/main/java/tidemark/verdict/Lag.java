package tidemark.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/**
 * Rows that two sides both have, and that one writes at a later step.
 *
 * @param stillOpen those of them that the later side has only in its drain
 */
public record Lag(Side sooner, Side later, long rows, List<Map<String, @Nullable Object>> stillOpen) {
    /** Sides that keep time with an earlier one are spoken for by it. */
    static List<Lag> among(Map<Side, History> sides, Matching matching) {
        List<Side> leaders = new ArrayList<>();
        List<Lag> lags = new ArrayList<>();
        sides.forEach((side, history) -> {
            List<Lag> own = new ArrayList<>();
            for (Side leader : leaders) {
                List<Lag> both = between(leader, requireNonNull(sides.get(leader)), side, history, matching);
                if (both.isEmpty()) {
                    return;
                }
                own.addAll(both);
            }
            leaders.add(side);
            lags.addAll(own);
        });
        return lags;
    }

    /** In either direction. Of rows that are alike, the last is paired with the last. */
    private static List<Lag> between(Side one, History first, Side other, History second, Matching matching) {
        if (first.changes().equals(second.changes())) {
            return List.of();
        }
        Schema columns = first.schema()
                .where(column -> second.schema().find(column.name()).isPresent()
                        && !matching.loose().contains(column.lowerCase()));
        List<Change> ones = additions(first, columns);
        List<Change> others = additions(second, columns);
        List<Change> lateInOne = new ArrayList<>();
        List<Change> lateInOther = new ArrayList<>();
        for (int mine = ones.size() - 1, its = others.size() - 1; mine >= 0 && its >= 0; ) {
            int order = ones.get(mine).row().compareTo(others.get(its).row());
            int sooner = Integer.compare(ones.get(mine).step(), others.get(its).step());
            if (order == 0 && sooner != 0) {
                (sooner < 0 ? lateInOther : lateInOne).add(sooner < 0 ? others.get(its) : ones.get(mine));
            }
            mine -= order >= 0 ? 1 : 0;
            its -= order <= 0 ? 1 : 0;
        }
        return Stream.of(of(one, other, columns, lateInOther), of(other, one, columns, lateInOne))
                .filter(lag -> lag.rows() > 0)
                .toList();
    }

    private static Lag of(Side sooner, Side later, Schema columns, List<Change> late) {
        List<Row> open = late.stream()
                .filter(change -> change.step() == Change.DRAIN)
                .map(Change::row)
                .sorted()
                .toList();
        return new Lag(sooner, later, late.size(), new Rows(columns, open).named());
    }

    private static List<Change> additions(History history, Schema columns) {
        int[] places = history.schema().places(columns.names());
        return history.changes().stream()
                .filter(Change::added)
                .map(each -> new Change(each.step(), true, each.row().select(places)))
                .sorted(Comparator.comparing(Change::row))
                .toList();
    }
}
