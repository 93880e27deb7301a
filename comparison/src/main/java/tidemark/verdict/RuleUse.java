package tidemark.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ToLongBiFunction;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.job.Rules;
import tidemark.job.Side;

/**
 * A rule under {@code compare}, and how many cells of the final table needed it.
 *
 * @param detail a tolerance, or a renamed column's side and its own name for it
 */
public record RuleUse(String rule, String column, String detail, long cells) {
    /** All the cells of a column needed its rule if the sides do not all have it by that name. */
    static List<RuleUse> of(Rules rules, Map<Side, Results> sides, Diff rows) {
        ToLongBiFunction<Side, String> cells = (side, column) -> {
            History history = requireNonNull(sides.get(side)).history();
            return history.schema().find(column).isPresent() ? history.size() : 0;
        };
        List<RuleUse> uses = new ArrayList<>();
        for (String column : rules.ignore()) {
            LongSummaryStatistics own = sides.keySet().stream()
                    .mapToLong(side -> cells.applyAsLong(side, column))
                    .summaryStatistics();
            uses.add(new RuleUse("ignore", column, "", own.getMin() == 0 ? own.getMax() : rows.excusedCells(column)));
        }
        for (Side side : sides.keySet()) {
            rules.renamed(side)
                    .forEach((own, column) ->
                            uses.add(new RuleUse("rename", column, side + "." + own, cells.applyAsLong(side, column))));
        }
        rules.tolerance()
                .forEach((column, most) ->
                        uses.add(new RuleUse("tolerance", column, most.toString(), rows.excusedCells(column))));
        rules.unordered().forEach(column -> uses.add(new RuleUse("unordered", column, "", rows.excusedCells(column))));
        return uses;
    }
}
