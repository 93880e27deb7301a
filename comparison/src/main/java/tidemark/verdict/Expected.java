package tidemark.verdict;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** Something that a user says of each side's rows. */
public interface Expected {
    List<Difference> against(Side side, History history, Matching matching);

    default boolean concerns(Side side) {
        return true;
    }

    /** Whether it holds of this side without the rows of its drain, which are then held against nothing. */
    default boolean endsBeforeDrain(History history) {
        return false;
    }

    /** Something that is said of one side alone. */
    record OfSide(Side only, Expected said) implements Expected {
        @Override
        public List<Difference> against(Side side, History history, Matching matching) {
            return concerns(side) ? said.against(side, history, matching) : List.of();
        }

        @Override
        public boolean concerns(Side side) {
            return side.equals(only);
        }
    }

    /** The whole final table, which is read in the light of the side's own columns. */
    static Expected table(String name, Function<Schema, Rows> table) {
        return (side, history, matching) -> {
            Map<Party, Rows> tables = new LinkedHashMap<>();
            tables.put(new Party.OfSide(side), history.result());
            tables.put(Party.Witness.EXPECTED, table.apply(history.schema()));
            Map<Party, Rows> names = new LinkedHashMap<>(tables);
            names.replaceAll((party, rows) -> new Rows(
                    Schema.of("column string"),
                    rows.schema().names().stream()
                            .filter(column -> !matching.rules().ignore().contains(column))
                            .map(Row::of)
                            .toList()));
            return Lists.join(
                    new Diff(Difference.Subject.EXPECTED, Matching.by("column"), names).differences(name),
                    new Diff(Difference.Subject.EXPECTED, matching, tables).differences(name));
        };
    }
}
