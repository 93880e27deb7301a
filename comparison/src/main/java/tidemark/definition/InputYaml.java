package tidemark.definition;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.columns.Inference;
import tidemark.intake.columns.RecordFiles;
import tidemark.intake.files.Expression;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unparsed;
import tidemark.intake.formats.Yaml;
import tidemark.intake.kafka.Access;
import tidemark.job.Idleness;
import tidemark.job.StreamInput;
import tidemark.notation.Durations;
import tidemark.notation.Names;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** One entry under {@code inputs} in {@code job.yaml}. */
public record InputYaml(String name, Yaml entry, Map<String, Yaml> fields) {
    static final List<String> BATCHING = List.of("files-per-batch", "lines-per-batch");

    static InputYaml of(String name, Yaml entry) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw entry.mistake("'" + name + "' cannot be a table's name. Use letters, digits and _");
        }
        List<String> known = List.of(
                "path",
                "stream",
                "as",
                "columns",
                "time",
                "watermark",
                "partition",
                Idleness.SETTING,
                "pattern",
                "fields",
                "time-format",
                "only",
                "encoding",
                "parsed");
        return new InputYaml(name, entry, entry.fields(Lists.join(known, BATCHING)));
    }

    /** Reads {@code {id: int, name: string}}. */
    public static Schema columns(Yaml columns) {
        List<Schema.Column> named = new ArrayList<>();
        columns.entries().forEach((column, type) -> {
            if (named.stream().anyMatch(earlier -> earlier.name().equalsIgnoreCase(column))) {
                throw type.mistake("'" + column + "' is given twice");
            }
            named.add(new Schema.Column(column, type.as(Type::named)));
        });
        if (named.isEmpty()) {
            throw columns.mistake("'columns' names none. Leave it out to have them inferred");
        }
        return new Schema(named);
    }

    /** Writes the same. */
    public static String columns(Schema schema) {
        return schema.columns().stream()
                .map(column -> Yaml.quote(column.name()) + ": "
                        + Yaml.quote(column.type().toString()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    /** Null if the fields say nothing of it. */
    static @Nullable Batching batching(Map<String, Yaml> fields) {
        Yaml files = fields.get(BATCHING.get(0));
        Yaml lines = fields.get(BATCHING.get(1));
        if (files != null && lines != null) {
            throw lines.mistake("give only one of files-per-batch and lines-per-batch");
        }
        return files != null
                ? new Batching.ByFiles(count(files))
                : lines != null ? new Batching.ByLines(count(lines)) : null;
    }

    private static int count(Yaml value) {
        if (!value.text().matches("[1-9]\\d{0,8}")) {
            throw value.mistake("'" + value.text() + "' is not a whole number of 1 or more");
        }
        return Integer.parseInt(value.text());
    }

    private static boolean truth(String text) {
        return Names.parse("truth value", List.of(true, false), String::valueOf, text);
    }

    /** The other names by which programs ask for it. */
    List<String> aliases() {
        return Yaml.oneOrMore(fields.get("as")).stream().map(Yaml::text).toList();
    }

    boolean isStream() {
        return fields.containsKey("time") || isSet("stream");
    }

    private boolean isSet(String flag) {
        return fields.containsKey(flag) && fields.get(flag).as(InputYaml::truth);
    }

    /** A stream is typed if a side or {@code job.yaml} needs its columns, or its files are tables. */
    private boolean isTyped(Address path, RecordFiles files, SideFiles sides) throws IOException {
        if (!isStream()
                || sides.haveQuery()
                || isSet("parsed")
                || Stream.of("time", "partition", "pattern", "fields").anyMatch(fields::containsKey)) {
            return true;
        }
        List<Path> there =
                path.onDisk().isPresent() ? InputFiles.list(path.onDisk().get()) : List.of();
        return !there.isEmpty() && new Unparsed(name, files.reading()).isTable(Raw.of(there.get(0)));
    }

    /** The user's options come before the file's. */
    Reading reading(Reading given) {
        Yaml renamed = fields.get("fields");
        Map<String, String> names = new LinkedHashMap<>();
        if (renamed != null) {
            renamed.entries().forEach((column, field) -> names.put(column, field.text()));
        }
        return new Reading(
                option("pattern", given.pattern(), text -> new Expression("pattern", text)),
                given.fields() != null || renamed == null ? given.fields() : names,
                option("time-format", given.timeFormat(), text -> Timestamps.parser(text, ZoneOffset.UTC)),
                option("only", given.only(), text -> new Expression("only", text)),
                option("encoding", given.encoding(), text -> new Reading(null, null, null, null, text)));
    }

    private @Nullable String option(String key, @Nullable String given, Yaml.Parser<?> check) {
        Yaml value = fields.get(key);
        if (given != null || value == null) {
            return given;
        }
        value.as(check);
        return value.text();
    }

    /** Where {@code job.yaml} has it. */
    Address address(Path folder, Access kafka) {
        return required("path", "a file, a folder or a topic")
                .as(text -> Address.parse(text, kafka))
                .map(path -> folder.resolve(path).normalize());
    }

    /** @param usual the fields of the job as a whole, which hold for each input that says nothing else */
    FolderInput resolve(
            Address path,
            boolean byOption,
            RecordFiles files,
            @Nullable Schema known,
            Map<String, Yaml> usual,
            SideFiles sides)
            throws IOException {
        if (!isStream() && path.onDisk().isEmpty()) {
            throw entry.mistake(
                    name + " is a topic, which is a stream and needs 'time' and 'watermark', or 'stream: true'");
        }
        Yaml time = fields.get("time");
        Yaml columns = fields.get("columns");
        Schema schema = columns != null
                ? declared(columns, path, files, known)
                : known != null
                        ? known
                        : isTyped(path, files, sides) ? infer(path, files, byOption) : new Schema(List.of());
        for (String column : files.renamed().keySet()) {
            if (schema.columns().stream().map(Schema.Column::name).noneMatch(column::equals)) {
                throw fields.getOrDefault("fields", entry)
                        .mistake("fields names '" + column + "', which is not a column of " + name);
            }
        }
        for (String ofStream : List.of("watermark", "partition", Idleness.SETTING)) {
            if ((ofStream.equals("watermark") ? time == null : !isStream()) && fields.containsKey(ofStream)) {
                throw fields.get(ofStream).mistake("'" + ofStream + "' needs 'time', the column of the event time");
            }
        }
        Batching own = batching(fields);

        return new FolderInput(
                name,
                path,
                files,
                schema,
                isStream() ? stream(time, schema, usual) : null,
                columns == null && !schema.columns().isEmpty(),
                sides.parseRecords() && !isSet("parsed"),
                own != null ? own : batching(usual));
    }

    private Schema infer(Address path, RecordFiles files, boolean byOption) throws IOException {
        if (!byOption && path.onDisk().filter(Files::notExists).isPresent()) {
            throw required("path", "")
                    .mistake(path + " does not exist. If its files are still to come, give 'columns'");
        }
        return Inference.of(
                files, path, fields.containsKey("time") ? required("time", "").text() : null);
    }

    /** A known log format has its own columns beside those that are named. A topic is asked for them only if the time is not named. */
    private Schema declared(Yaml columns, Address address, RecordFiles files, @Nullable Schema known)
            throws IOException {
        Schema schema = columns(columns);
        List<Raw> telling = List.of();
        if (address instanceof Address.OnDisk disk) {
            telling = InputFiles.list(disk.path()).stream()
                    .filter(file -> file.toFile().length() > 0)
                    .map(Raw::of)
                    .toList();
        } else if (known == null
                && fields.containsKey("time")
                && schema.find(required("time", "").text()).isEmpty()) {
            telling = address.contents();
        }
        if (!telling.isEmpty()) {
            return files.logColumns(telling.get(0))
                    .where(column -> schema.find(column.name()).isEmpty())
                    .plus(schema);
        }
        return known == null
                ? schema
                : known.where(column -> schema.find(column.name()).isEmpty()).plus(schema);
    }

    private Schema.Column column(Yaml named, Schema schema) {
        return schema.find(named.text())
                .orElseThrow(() ->
                        named.mistake("'" + named.text() + "' is not a column of " + name + ", which has: " + schema));
    }

    private StreamInput stream(@Nullable Yaml time, Schema schema, Map<String, Yaml> usual) {
        Yaml partition = fields.get("partition");
        Yaml idleness = fields.getOrDefault(Idleness.SETTING, usual.get(Idleness.SETTING));
        boolean hasWatermark = fields.containsKey("watermark") || !isSet("stream");
        return new StreamInput(
                name,
                schema,
                time == null ? null : timeColumn(time, schema),
                hasWatermark ? required("watermark", "its delay, such as 2m").as(Durations::parse) : null,
                partition == null ? null : column(partition, schema).name(),
                idleness == null ? Idleness.NEVER : idleness.as(Idleness::parse));
    }

    private String timeColumn(Yaml time, Schema schema) {
        Schema.Column column = column(time, schema);
        if (!column.type().equals(Type.TIMESTAMP)) {
            throw time.mistake("the time must be a timestamp, and " + column.name() + " is " + column.type()
                    + ". A number since 1970 can be read as one");
        }
        return column.name();
    }

    private Yaml required(String key, String what) {
        Yaml value = fields.get(key);
        if (value == null) {
            throw entry.mistake("the input " + name + " needs '" + key + "': " + what);
        }
        return value;
    }
}
