package tidemark.spark.harness.program;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_csv;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.timestamp_millis;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.when;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.StreamInput;
import tidemark.program.SourceNames;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.spark.harness.PlainFileSystem;
import tidemark.spark.harness.SparkRows;
import tidemark.spark.harness.StepLines;

/** Gives a program's {@code readStream} the records of a run, with the columns that its own source would have. */
record StreamSources(Dataset<Row> lines, Job job, SourceNames names, List<NotTried> notTried) {

    private static final String CORRUPT = "_tidemark_corrupt_record";

    /** Options by which the source would read other records than the run has. */
    private static final Pattern NOT_APPLIED = Pattern.compile(
            "startingoffsets=(?!earliest).*|latestfirst=true|assign=.*"
                    + "|(startingtimestamp|startingoffsetsbytimestamp|pathglobfilter|maxfileage|multiline|wholetext|linesep)=(?!false).*");

    Dataset<Row> read(ReaderSettings reader) {
        reader.options().forEach((option, value) -> {
            if (NOT_APPLIED
                    .matcher((option + "=" + value).toLowerCase(Locale.ROOT))
                    .matches()) {
                notTried.add(new NotTried(NotTried.Kind.SETTING, option));
            }
        });
        SourceNames.filtersIn(reader.options().getOrDefault("path", "")).forEach(notTried::add);
        if (reader.format().equals("kafka")) {
            return topics(reader).stream()
                    .map(topic -> kafka(topic, reader))
                    .reduce(Dataset::union)
                    .orElseThrow(() ->
                            new Refusal("its Kafka source names no topic with subscribe, subscribePattern or assign"));
        }
        StreamInput input = names.stream(reader.names(), reader.number("maxfilespertrigger"));
        Dataset<Row> records = records(input).where(value().isNotNull());
        String format = reader.format().equals("cloudfiles")
                ? reader.options().getOrDefault("cloudfiles.format", "")
                : reader.format();
        return switch (format) {
            case "text" -> records.select(raw(input, format).as("value"));
            case "socket" ->
                Boolean.parseBoolean(reader.options().get("includetimestamp"))
                        ? records.select(
                                raw(input, format).as("value"), timestamp(input).as("timestamp"))
                        : records.select(raw(input, format).as("value"));
            default -> parsed(records, input, format, reader);
        };
    }

    private Dataset<Row> records(StreamInput input) {
        return job.stepFormat().bare() != null ? lines : StepLines.of(lines, input);
    }

    private Column value() {
        return job.stepFormat().bare() != null ? col("value") : StepLines.text(field(RecordLine.Field.VALUE));
    }

    /** A bare line has only its form. */
    private Column field(RecordLine.Field name) {
        RawRecord.Form bare = job.stepFormat().bare();
        return bare == null
                ? StepLines.field(name)
                : name == RecordLine.Field.FORM ? lit(bare.name()) : lit(null).cast("string");
    }

    private List<String> topics(ReaderSettings reader) {
        String pattern = reader.options().get("subscribepattern");
        if (pattern != null) {
            List<String> matching =
                    job.streams().stream().filter(name -> name.matches(pattern)).toList();
            return matching.isEmpty() ? List.of(pattern) : matching;
        }
        List<String> topics = new ArrayList<>();
        Json.exactly(reader.options().getOrDefault("assign", "{}")).fieldNames().forEachRemaining(topics::add);
        Stream.of(reader.options().getOrDefault("subscribe", "").split(",", -1))
                .map(String::strip)
                .filter(topic -> !topic.isEmpty())
                .forEach(topics::add);
        return topics;
    }

    private Dataset<Row> kafka(String topic, ReaderSettings reader) {
        StreamInput input = names.stream(List.of(topic));
        Column timestamp = field(RecordLine.Field.TIMESTAMP);
        BiFunction<String, Column, Column> metadata = (name, value) -> when(timestamp.notEqual(""), value)
                .otherwise(StepLines.noting(new NotTried(NotTried.Kind.METADATA, input.name(), name), value))
                .as(name);
        List<Column> columns = new ArrayList<>(List.of(
                metadata.apply(
                        "key", StepLines.text(field(RecordLine.Field.KEY)).cast("binary")),
                raw(input, "kafka").cast("binary").as("value"),
                lit(topic).as("topic"),
                metadata.apply("partition", field(RecordLine.Field.PARTITION).cast("int")),
                metadata.apply("offset", field(RecordLine.Field.OFFSET).cast("long")),
                metadata.apply("timestamp", timestamp(input)),
                lit(0).as("timestampType")));
        if (Boolean.parseBoolean(reader.options().get("includeheaders"))) {
            columns.add(metadata.apply(
                    "headers",
                    from_json(
                            field(RecordLine.Field.HEADERS),
                            DataType.fromDDL("array<struct<key string, value binary>>"))));
        }
        return records(input).select(columns.toArray(Column[]::new));
    }

    /** Spark computes it only for a program that reads it. */
    private Column timestamp(StreamInput input) {
        Column ofFile = input.time() != null
                ? StepLines.cast(field(RecordLine.Field.TIME), DataTypes.LongType)
                : raise_error(lit("it reads its source's timestamp, and a line of " + input.name()
                        + " has none. Name the column that stands for it with 'time' in job.yaml"));
        return timestamp_millis(
                coalesce(StepLines.cast(field(RecordLine.Field.TIMESTAMP), DataTypes.LongType), ofFile));
    }

    private Column raw(StreamInput input, String format) {
        return when(field(RecordLine.Field.FORM).notEqual(RawRecord.Form.TYPED.name()), value())
                .otherwise(untried(input, format, value()));
    }

    private Column untried(StreamInput input, String format, Column value) {
        return StepLines.noting(new NotTried(NotTried.Kind.PARSING, input.name(), format), value);
    }

    /** JSON and CSV go through Spark's own parsers, with the program's options. Any other form gets typed rows. */
    private Dataset<Row> parsed(Dataset<Row> records, StreamInput input, String format, ReaderSettings reader) {
        StructType columns = reader.schema() != null ? reader.schema() : inferred(input, format, reader);
        Map<String, String> options = new HashMap<>(reader.options());
        boolean drops = "DROPMALFORMED".equalsIgnoreCase(options.get("mode"));
        StructType withMark = drops ? columns.add(CORRUPT, DataTypes.StringType) : columns;
        if (drops) {
            options.putAll(Map.of("mode", "PERMISSIVE", "columnnameofcorruptrecord", CORRUPT));
        }
        Column isJson = field(RecordLine.Field.FORM).isin(RawRecord.Form.JSON.name(), RawRecord.Form.TYPED.name());
        Column asJson = input.isTyped() ? when(isJson, value()).otherwise(typedAsJson(input)) : value();
        Column typed = untried(input, format, from_json(asJson, withMark));
        Column row = switch (format) {
            case "json" ->
                when(field(RecordLine.Field.FORM).isin("JSON", "TEXT"), from_json(value(), withMark, options))
                        .otherwise(typed);
            case "csv" ->
                when(
                                field(RecordLine.Field.FORM).isin("CSV", "TEXT"),
                                from_csv(value(), lit(withMark.toDDL()), options))
                        .otherwise(typed);
            default -> typed;
        };
        if (format.equals("csv") && input.isTyped() && !Boolean.parseBoolean(options.get("header"))) {
            notTried.add(new NotTried(NotTried.Kind.HEADER, input.name()));
        }
        Dataset<Row> rows = records.select(row.as("record")).select("record.*");
        return drops ? rows.where(col(CORRUPT).isNull()).drop(CORRUPT) : rows;
    }

    private Column typedAsJson(StreamInput input) {
        return to_json(struct(StepLines.cells(input)), Map.of("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX"));
    }

    /** A file source needs a schema, as it does in production. A table has its own, which here is the input's. */
    private StructType inferred(StreamInput input, String format, ReaderSettings reader) {
        SparkSession spark = lines.sparkSession();
        String path = job.surroundings().paths().get(input.name());
        boolean ofFiles = reader.format().matches("json|csv|parquet|orc|avro|xml");
        if (ofFiles && !Boolean.parseBoolean(spark.conf().get("spark.sql.streaming.schemaInference"))) {
            throw new Refusal("Spark needs a schema for a stream of " + format + " files. Give one with .schema(…)");
        }
        if (format.matches("json|csv") && path != null) {
            Map<String, String> options = new HashMap<>(reader.options());
            options.remove("path");
            return spark.read()
                    .format(format)
                    .options(options)
                    .load(PlainFileSystem.location(Path.of(path)))
                    .schema();
        }
        if (!input.isTyped()) {
            throw new Refusal("it reads " + input.name() + " as " + format
                    + ", and so needs its columns. Add 'parsed: true' or 'columns' under it in job.yaml");
        }
        return SparkRows.struct(input.schema().columns());
    }
}
