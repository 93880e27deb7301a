package tidemark.verdict.expected;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.SparkLog;
import tidemark.intake.formats.Table;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.verdict.Difference;
import tidemark.verdict.Expected;
import tidemark.verdict.Matching;

/** The rows that a deployed job has committed to a file sink, Spark's or Flink's. */
record SinkFolder(Path path, ZoneId zone, List<SinkFile> files) implements ExpectedTable {
    /** Delta Lake, Hudi and Iceberg keep the files of rows that were since replaced. */
    private static final List<String> TABLE_LOGS = List.of("_delta_log", ".hoodie", "metadata");

    static SinkFolder read(Path path, ZoneId zone) throws IOException {
        for (String log : TABLE_LOGS) {
            if (Files.isDirectory(path.resolve(log))) {
                throw new Refusal(
                        path + " is a table whose " + log
                                + " folder says which files count. Export its rows as Parquet, JSON or CSV, and give that folder.");
            }
        }
        List<Path> committed = InputFiles.written(path);
        if (committed.isEmpty()
                && Stream.of(SparkLog.SINK, "_SUCCESS").noneMatch(mark -> Files.exists(path.resolve(mark)))) {
            throw new Refusal(path + " holds no committed file. Flink commits a file at a checkpoint, and until then"
                    + " its name starts with a dot.");
        }
        List<SinkFile> files = new ArrayList<>();
        for (Path file : committed) {
            try {
                files.add(Table.isParquet(file) ? SinkObjects.ofParquet(file, zone) : SinkFile.ofText(file));
            } catch (IOException | UncheckedIOException failure) {
                throw new Refusal("Cannot read " + file + ": " + Causes.describe(failure), failure);
            }
        }
        return new SinkFolder(path, zone, files);
    }

    /** A column that only the files have is kept, and so differs. A folder's name counts only for a column of the side's. */
    @Override
    public Rows as(Schema side) {
        Map<String, Schema.Column> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (SinkFile file : files) {
            Map<String, String> partition = InputFiles.partition(file.path());
            partition.keySet().removeIf(name -> side.find(name).isEmpty());
            SinkValues values = new SinkValues(zone, file.utcFields());
            for (Map<String, JsonNode> record : file.records(side, partition.keySet())) {
                Map<String, @Nullable Object> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                partition.forEach((name, text) ->
                        row.put(name, values.read(column(side, name), SinkCsv.node(text.isEmpty() ? null : text))));
                record.forEach((name, value) -> put(row, name, name, value, side, values));
                row.keySet().forEach(name -> columns.computeIfAbsent(name, first -> column(side, name)));
                rows.add(row);
            }
        }
        if (!columns.isEmpty()
                && columns.keySet().stream().allMatch(name -> side.find(name).isEmpty())) {
            throw new Refusal(path + " has none of the job's columns. It has " + String.join(", ", columns.keySet())
                    + ", and the job " + String.join(", ", side.names()) + ".");
        }
        if (rows.isEmpty() || files.stream().anyMatch(SinkFile::leavesOutNulls)) {
            side.columns().forEach(column -> columns.putIfAbsent(column.name(), column));
        }
        List<Schema.Column> found = List.copyOf(columns.values());
        return new Rows(
                new Schema(found),
                rows.stream()
                        .map(row ->
                                Row.of(found.size(), at -> row.get(found.get(at).name())))
                        .toList());
    }

    /**
     * A job that still runs has not written its open windows, and one whose input ended has. The folder may hold either
     * table, but nothing between them. One with no row is no evidence of the first.
     */
    @Override
    public Expected expected() {
        return new Expected() {
            @Override
            public List<Difference> against(Side side, History history, Matching matching) {
                Rows written = as(history.schema());
                Expected table = Expected.table("row", schema -> written);
                List<Difference> ended = table.against(side, history, matching);
                if (ended.isEmpty() || written.list().isEmpty()) {
                    return ended;
                }
                List<Change> beforeDrain = history.changes().stream()
                        .filter(change -> change.step() != Change.DRAIN)
                        .toList();
                List<Difference> running =
                        table.against(side, new History(history.schema(), history.steps(), beforeDrain), matching);
                return running.size() < ended.size() ? running : ended;
            }

            @Override
            public boolean endsBeforeDrain(History history) {
                int written = as(history.schema()).list().size();
                return written != history.size()
                        && written == history.current().list().size();
            }
        };
    }

    /** A nested field also matches by its path, so that {@code window.start} is {@code window_start}. */
    private static void put(
            Map<String, @Nullable Object> row,
            String name,
            String field,
            JsonNode value,
            Schema side,
            SinkValues values) {
        if (value.isObject() && side.find(name).isEmpty()) {
            value.forEachEntry((inner, part) -> put(row, name + "_" + inner, inner, part, side, values));
        } else {
            row.put(
                    name,
                    values.read(new Schema.Column(field, column(side, name).type()), value));
        }
    }

    private static Schema.Column column(Schema side, String name) {
        return side.find(name).orElse(new Schema.Column(name, Type.STRING));
    }
}
