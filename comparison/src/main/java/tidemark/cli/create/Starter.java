package tidemark.cli.create;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tidemark.definition.InputYaml;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.columns.Inference;
import tidemark.intake.columns.RecordFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Yaml;
import tidemark.io.Json;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** A first job on a user's own file: its records for each minute, counted on both engines. */
public final class Starter {
    private Starter() {}

    /** The texts of the folder's files, by name. The input stays where it is. */
    public static Map<String, String> files(Path folder, Address input, @Nullable String timeGiven, RecordFiles records)
            throws IOException {
        Schema schema = Inference.of(records, input, timeGiven);
        Optional<Schema.Column> timed = timeGiven != null ? schema.find(timeGiven) : first(schema, Type.TIMESTAMP);
        if (timed.isEmpty()) {
            throw new Refusal(input
                    + (timeGiven == null ? " has no column that is plainly a time" : " has no column " + timeGiven)
                    + ". Name the event time with --time COLUMN, and if need be its --time-format. The columns are: "
                    + schema + ".");
        }
        String time = timed.get().name();
        String stem = input.absolute()
                .toString()
                .replaceFirst(".*[/\\\\]", "")
                .replaceFirst("\\..*", "")
                .replaceAll("\\W", "_");
        String table = stem.matches("[A-Za-z]\\w*") ? stem : "events";
        Optional<String> group = first(schema, Type.STRING)
                .map(Schema.Column::name)
                .filter(name -> !name.matches("(?i)records|window(_start|_end|_time)?"));
        String by = group.map(name -> ", " + sql(name)).orElse("");
        Address path = input.absolute().map(folder.toAbsolutePath().normalize()::relativize);
        return Map.of(
                JobFolder.JOB_FILE,
                """
                title: Records of %1$s for each minute
                inputs:
                  %1$s:
                    path: %2$s
                    columns: %3$s
                    time: %4$s
                    watermark: 2m
                %5$skey: [window_start%6$s]
                """.formatted(
                                table,
                                Yaml.quote(path.toString().replace(File.separatorChar, '/')),
                                InputYaml.columns(schema),
                                Yaml.quote(time),
                                options(records.reading()),
                                group.map(name -> ", " + Yaml.quote(name)).orElse("")),
                "spark.sql",
                """
                SELECT window.start AS window_start%1$s, count(*) AS records
                FROM %2$s
                GROUP BY window(%3$s, '1 minute')%1$s
                """.formatted(by, sql(table), sql(time)),
                "flink.sql",
                """
                SELECT window_start%1$s, count(*) AS records
                FROM TABLE(TUMBLE(TABLE %2$s, DESCRIPTOR(%3$s), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end%1$s
                """.formatted(by, sql(table), sql(time)));
    }

    private static Optional<Schema.Column> first(Schema schema, Type type) {
        return schema.columns().stream()
                .filter(column -> column.type().equals(type))
                .findFirst();
    }

    /** Flink reserves many plain words, such as user and time. */
    private static String sql(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static String options(Reading reading) {
        StringBuilder lines = new StringBuilder();
        BiConsumer<String, @Nullable String> line =
                (name, value) -> lines.append(value == null ? "" : "    " + name + ": " + Yaml.quote(value) + "\n");
        line.accept("pattern", reading.pattern());
        line.accept("time-format", reading.timeFormat());
        line.accept("only", reading.only());
        line.accept("encoding", reading.encoding());
        if (reading.fields() != null) {
            lines.append("    fields: ")
                    .append(Yaml.ascii(Json.MAPPER.valueToTree(reading.fields()).toString()))
                    .append('\n');
        }
        return lines.toString();
    }
}
