package tidemark.runfolder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.SideNotes;
import tidemark.history.StepRow;
import tidemark.io.CsvFile;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Traits;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** One side's part of a run folder. */
public record SideFolder(Path root) {
    public Path checkpoint() {
        return root.resolve("checkpoint");
    }

    public Path parquet() {
        return root.resolve("parquet");
    }

    /** What the harness writes on the way to the result files. */
    public Path work() {
        return root.resolve("work");
    }

    public Path identity() {
        return root.resolve("stamp.json");
    }

    public Path log() {
        return root.resolve("engine.log");
    }

    /** Where the side's files wait while a replay makes new ones. */
    public SideFolder previous() {
        return new SideFolder(root.resolve(".previous"));
    }

    public Path steps() {
        return root.resolve("steps.csv");
    }

    public Path view(String name) {
        return root.resolve(name);
    }

    /** What a side keeps from one run to the next. */
    public List<Path> state() {
        return List.of(checkpoint(), parquet(), work());
    }

    /** All that a side of any job writes, apart from its log. */
    public List<Path> files() {
        return Stream.of(
                        List.of(
                                identity(),
                                steps(),
                                columns(),
                                history(),
                                result(),
                                committed(),
                                batchQuery(),
                                notes()),
                        state(),
                        Layout.TP_VIEWS.stream().map(this::view).toList())
                .flatMap(List::stream)
                .toList();
    }

    /** Writes the result files that every job has. */
    public void write(Results results, CsvFile.Pen pen) throws IOException {
        History history = results.history();
        Json.write(columns(), history.schema());
        Json.write(notes(), results.notes());
        pen.write(StepRow.toRows(history.steps()).in(steps()));
        pen.write(Change.in(history(), history.schema(), history.changes()));
        pen.write(history.result().in(result()));
        if (results.committed() != null) {
            pen.write(results.committed().sorted().in(committed()));
        }
        if (results.batchQuery() == null) {
            Files.deleteIfExists(batchQuery());
        } else {
            pen.write(results.batchQuery().sorted().in(batchQuery()));
        }
    }

    /** Takes the rows that were read from another folder, if its files are the same byte for byte, so that they are held once. */
    public Results read(Job job, Map<SideFolder, Results> others) throws IOException {
        for (Map.Entry<SideFolder, Results> other : others.entrySet()) {
            if (hasRowsOf(other.getKey())) {
                Results its = other.getValue();
                return new Results(
                        new History(
                                Json.read(columns(), Schema.class),
                                StepRow.read(steps()),
                                its.history().changes()),
                        its.committed(),
                        its.batchQuery(),
                        readNotes());
            }
        }
        return read(job);
    }

    public boolean hasRowsOf(SideFolder other) throws IOException {
        for (Path file : List.of(columns(), history(), committed(), batchQuery())) {
            Path its = other.root.resolve(Disk.name(file));
            if (Files.exists(file) != Files.exists(its) || (Files.exists(file) && Files.mismatch(file, its) >= 0)) {
                return false;
            }
        }
        return true;
    }

    public Results read(Job job) throws IOException {
        Schema schema = Json.read(columns(), Schema.class);
        return new Results(
                new History(schema, StepRow.read(steps()), Change.read(history(), schema)),
                job.has(Traits.Flag.WRITES_PARQUET) ? Rows.read(committed(), schema) : null,
                job.has(Traits.Flag.HAS_BATCH_QUERY) && Files.exists(batchQuery())
                        ? Rows.read(batchQuery(), schema)
                        : null,
                readNotes());
    }

    /** Before format 3, a side left none. */
    private SideNotes readNotes() throws IOException {
        return Files.exists(notes()) ? Json.read(notes(), SideNotes.class) : SideNotes.NONE;
    }

    private Path notes() {
        return root.resolve("notes.json");
    }

    private Path columns() {
        return root.resolve("columns.json");
    }

    private Path history() {
        return root.resolve("history.csv");
    }

    private Path result() {
        return root.resolve("result.csv");
    }

    private Path committed() {
        return root.resolve("committed.csv");
    }

    private Path batchQuery() {
        return root.resolve("batch-query.csv");
    }
}
