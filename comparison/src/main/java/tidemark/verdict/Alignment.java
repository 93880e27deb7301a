package tidemark.verdict;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import tidemark.history.Flattening;
import tidemark.history.History;
import tidemark.history.JsonOutput;
import tidemark.history.Results;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Schema;

/** Gives the sides' tables the same columns, where only their form keeps them apart. */
public final class Alignment {
    private Alignment() {}

    public static Map<Side, Results> of(Job job, Map<Side, Results> sides) {
        return flattened(job.pairing().isPresent() ? withFields(sides) : sides);
    }

    /** A JSON output with no row has shown no field, and takes those of a side that has. */
    private static Map<Side, Results> withFields(Map<Side, Results> sides) {
        Optional<Schema> shown = sides.values().stream()
                .map(Results::history)
                .filter(own -> !own.changes().isEmpty())
                .map(History::schema)
                .findFirst();
        return changed(
                sides,
                own -> own.changes().isEmpty() && JsonOutput.mayBe(own.schema())
                        ? new History(shown.orElse(own.schema()), own.steps(), List.of())
                        : own);
    }

    /** Where one side nests columns that another does not, they match by their path. */
    private static Map<Side, Results> flattened(Map<Side, Results> sides) {
        return areAlike(sides, own -> own) || !areAlike(sides, own -> new Flattening(own).schema())
                ? sides
                : changed(sides, own -> new Flattening(own.schema()).apply(own));
    }

    private static boolean areAlike(Map<Side, Results> sides, UnaryOperator<Schema> shape) {
        return sides.values().stream()
                        .map(each ->
                                Set.copyOf(shape.apply(each.history().schema()).names()))
                        .distinct()
                        .count()
                == 1;
    }

    private static Map<Side, Results> changed(Map<Side, Results> sides, UnaryOperator<History> change) {
        Map<Side, Results> changed = new LinkedHashMap<>(sides);
        changed.replaceAll((side, own) ->
                new Results(change.apply(own.history()), own.committed(), own.batchQuery(), own.notes()));
        return changed;
    }
}
