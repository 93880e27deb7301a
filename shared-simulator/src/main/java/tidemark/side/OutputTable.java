package tidemark.side;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.history.Change;
import tidemark.history.Flattening;
import tidemark.history.History;
import tidemark.history.HistoryBuilder;
import tidemark.history.JsonOutput;
import tidemark.history.StepRow;
import tidemark.job.Pairing;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Schema;

/** Makes what a side emits into the table that is compared, with the columns by which it pairs with the others'. */
final class OutputTable {
    private final UnaryOperator<Row> reshape;
    private final HistoryBuilder builder;

    private OutputTable(UnaryOperator<Row> reshape, HistoryBuilder builder) {
        this.reshape = reshape;
        this.builder = builder;
    }

    /** Whether its columns can be told only from its rows. */
    static boolean needsRows(Task task, Engine.Run run) {
        return task.job().pairing().isPresent() && JsonOutput.mayBe(run.schema());
    }

    /** The outputs of programs are flattened, read by their fields if they are JSON, and named if they are tuples. */
    static OutputTable of(Task task, Engine.Run run, Stream<Row> emitted) {
        Pairing pairing = task.job().pairing().orElse(null);
        Schema own = run.schema();
        List<String> key = run.key();
        UnaryOperator<Row> reshape = row -> row;
        if (pairing != null) {
            Optional<JsonOutput> json = needsRows(task, run)
                    ? JsonOutput.of(
                            emitted,
                            pairing.columns(),
                            task.side().engine() == Side.Engine.SPARK,
                            task.job().zone())
                    : Optional.empty();
            Flattening flat = new Flattening(json.map(JsonOutput::fields).orElse(own));
            reshape = row -> flat.apply(json.isPresent() ? json.get().apply(row) : row);
            key = flat.names(key);
            own = flat.schema();
        }
        Map<String, String> names = new HashMap<>(task.job().rules().renamed(task.side()));
        if (pairing != null
                && own.isTuple()
                && own.columns().size() == pairing.columns().columns().size()) {
            for (int at = 0; at < own.columns().size(); at++) {
                names.putIfAbsent(
                        own.names().get(at), pairing.columns().columns().get(at).name());
            }
        }
        Schema schema = own.renamed(names);
        key = key.stream()
                .map(name -> names.getOrDefault(name, name).toLowerCase(Locale.ROOT))
                .toList();
        if (run.emits().hasKey() && (!schema.names().containsAll(key) || (key.isEmpty() && pairing == null))) {
            throw new Refusal("each of its rows replaces the last one with the same key, so the job's key " + key
                    + " must name some of its columns: " + String.join(", ", schema.names()));
        }
        return new OutputTable(reshape, new HistoryBuilder(schema, key, run.emits()));
    }

    /** One that can go on apart from this one. */
    OutputTable copy() {
        return new OutputTable(reshape, builder.copy());
    }

    void add(int step, List<Change> emitted) {
        builder.add(
                step,
                emitted.stream()
                        .map(change -> new Change(step, change.added(), reshape.apply(change.row())))
                        .toList());
    }

    History history(List<StepRow> steps) {
        return builder.history(steps);
    }
}
