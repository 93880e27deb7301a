package tidemark.spark.harness.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.program.SourceNames;
import tidemark.spark.harness.PlainFileSystem;
import tidemark.spark.harness.SparkJob;

/** Answers a program's {@code spark.read}: from an input, or from the copy of a file of its folder. */
record StaticSources(SparkJob.Inputs inputs, Job job, SourceNames names) {
    Dataset<Row> read(ReaderSettings reader, List<String> paths) {
        List<String> own = Lists.join(paths.stream().map(SourceNames::ofPath).toList(), reader.names());
        String input = names.find(own.subList(0, Math.max(1, own.size() - 1))).orElse(null);
        if (input == null) {
            if (paths.isEmpty() || !paths.stream().allMatch(StaticSources::isInWorkingFolder)) {
                Refusal missing = names.missingTable(own.get(0));
                if (!names.isSurvey()) {
                    throw missing;
                }
                return inputs.lines()
                        .sparkSession()
                        .createDataFrame(
                                List.<Row>of(), Objects.requireNonNullElseGet(reader.schema(), StructType::new));
            }
            names.noteTable(own.get(0), paths.get(0));
            return load(reader, paths);
        }
        String path = job.surroundings().paths().get(input);
        if (job.tables().containsKey(input) || names.isSurvey()) {
            names.noteTable(input, "");
        } else if (path != null
                && paths.stream().allMatch(StaticSources::isInWorkingFolder)
                && !holds(path, reader.format())) {
            // A file that only has a stream's name, such as one that gives its schema.
            return load(reader, paths);
        }
        if (path != null && holds(path, reader.format())) {
            return load(reader, List.of(PlainFileSystem.location(Path.of(path))));
        }
        if (!job.tables().containsKey(input)) {
            throw new Refusal(
                    "it reads the stream " + input + " as a static table in " + reader.format() + ", which it is not");
        }
        inputs.notTried().add(new NotTried(NotTried.Kind.PARSING, input, reader.format()));
        Dataset<Row> typed = inputs.table(input);
        return reader.schema() == null
                ? typed
                : typed.select(Stream.of(reader.schema().fields())
                        .map(field -> typed.col("`" + field.name().replace("`", "``") + "`")
                                .cast(field.dataType())
                                .as(field.name()))
                        .toArray(Column[]::new));
    }

    /** For an RDD, which no input can stand in for. */
    static void requireInWorkingFolder(Optional<String> path) {
        if (path.filter(StaticSources::isInWorkingFolder).isEmpty()) {
            throw new Refusal(
                    "it reads an RDD from a path that is not in its own folder, and so is never opened. Read it with spark.read, and give it as an input");
        }
    }

    private static boolean isInWorkingFolder(String path) {
        if (path.contains(":") || path.matches(".*[*?{\\[].*")) {
            return false;
        }
        Path file = Path.of(path).toAbsolutePath().normalize();
        return file.startsWith(Path.of("").toAbsolutePath()) && Files.exists(file);
    }

    /** Whether its files' endings are those of this format. */
    private static boolean holds(String path, String format) {
        String endings = switch (format) {
            case "csv" -> "csv|tsv|txt";
            case "json" -> "json|jsonl|ndjson";
            case "parquet", "orc" -> format;
            case "text" -> "\\w+";
            default -> null;
        };
        try {
            Path root = Path.of(path);
            return endings != null
                    && (Files.isDirectory(root) ? Disk.tree(root) : List.of(root))
                            .stream().anyMatch(file -> Disk.name(file).matches("(?i).*\\.(" + endings + ")(\\.\\w+)?"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Dataset<Row> load(ReaderSettings settings, List<String> paths) {
        Map<String, String> options = new HashMap<>(settings.options());
        options.remove("path");
        DataFrameReader reader =
                inputs.lines().sparkSession().read().format(settings.format()).options(options);
        return (settings.schema() == null ? reader : reader.schema(settings.schema()))
                .load(paths.toArray(String[]::new));
    }
}
