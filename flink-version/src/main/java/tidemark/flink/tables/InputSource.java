package tidemark.flink.tables;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.connector.source.lookup.LookupFunctionProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;
import tidemark.code.Mistake;
import tidemark.flink.steps.Generators;
import tidemark.folder.FolderJob;
import tidemark.history.Schema;
import tidemark.text.Durations;
import tidemark.text.Refusal;

/** An input, with the columns that a script declared for it. Only those that the query reads need be in the input. */
sealed class InputSource
        implements ScanTableSource,
                SupportsProjectionPushDown,
                SupportsReadingMetadata,
                SupportsWatermarkPushDown,
                SupportsSourceWatermark {
    private static final String METADATA_PREFIX = "$metadata$";

    final Feeds feeds;
    final String input;
    private final ResolvedSchema declared;
    private DataType produced;
    private @Nullable WatermarkStrategy<RowData> clause;

    private InputSource(Feeds feeds, String input, ResolvedSchema declared) {
        this.feeds = feeds;
        this.input = input;
        this.declared = declared;
        produced = declared.toPhysicalRowDataType();
    }

    static InputSource of(Feeds feeds, String input, ResolvedSchema declared) {
        return feeds.stream(input).isPresent()
                ? new InputSource(feeds, input, declared)
                : new Static(feeds, input, declared);
    }

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment streams) {
                Projection projection =
                        feeds.stream(input).map(InputSource.this::fitted).orElseGet(InputSource.this::projection);
                return feeds.rows(input, projection, clause, zoneOfWatermark());
            }

            @Override
            public boolean isBounded() {
                return feeds.stream(input).isEmpty();
            }
        };
    }

    Projection projection() {
        Schema schema = requireNonNull(feeds.schemas().get(input));
        RowType wanted = (RowType) produced.getLogicalType();
        List<String> columns = wanted.getFieldNames().stream()
                .map(field -> names(field.replace(METADATA_PREFIX, ""))
                        .flatMap(name -> schema.find(name).stream())
                        .findFirst()
                        .orElseThrow(() -> mistake("the table " + input + " declares the column "
                                + field.replace(METADATA_PREFIX, "")
                                + ", which the input lacks. Add it to 'columns' in job.yaml. The input has: " + schema))
                        .lowerCase())
                .toList();
        return new Projection(schema, columns, wanted, feeds.task().job().zone());
    }

    /** The input's columns that a field may stand for. A connector's own {@code timestamp} is the event time. */
    private Stream<String> names(String field) {
        return Stream.concat(
                Stream.of(field),
                metadata()
                        .filter(column ->
                                column.getName().equals(field) || key(column).equals(field))
                        .flatMap(column -> Stream.concat(
                                Stream.of(column.getName(), key(column)),
                                feeds.stream(input)
                                        .filter(stream -> key(column).equals("timestamp"))
                                        .map(FolderJob.Timed::time)
                                        .stream())));
    }

    /**
     * However the clause is written, Flink's own generator tells its delay when it is shown one record. That also tells
     * whether the script takes a number for milliseconds or for seconds.
     */
    private Projection fitted(FolderJob.Timed stream) {
        if (clause == null) {
            return projection();
        }
        Instant time = Instant.parse("2024-01-15T08:00:00Z");
        long seen = LocalDateTime.ofInstant(time, zoneOfWatermark())
                .toInstant(ZoneOffset.UTC)
                .toEpochMilli();
        for (ChronoUnit unit : List.of(ChronoUnit.MILLIS, ChronoUnit.SECONDS)) {
            Projection projection = projection().in(unit);
            OptionalLong watermark = Generators.probe(clause, projection.withOnly(stream.time(), time), seen);
            if (watermark.isPresent() && watermark.getAsLong() <= seen) {
                requireDelay(stream, Duration.ofMillis(seen - watermark.getAsLong()));
                return projection;
            }
        }
        throw mistake(
                "the WATERMARK clause of " + input + " does not follow " + stream.time()
                        + ", which job.yaml has as its time. If the"
                        + " script declares that as text, it gets it as 2024-01-15 08:00:00.000, and as a number, in seconds or milliseconds");
    }

    private void requireDelay(FolderJob.Timed stream, Duration delay) {
        if (!delay.equals(stream.delay())) {
            throw mistake("the WATERMARK clause of " + input + " has a delay of " + Durations.format(delay) + " ("
                    + declared.getWatermarkSpecs()
                            .get(0)
                            .getWatermarkExpression()
                            .asSummaryString() + "), and job.yaml has "
                    + Durations.format(stream.delay()) + ". Give both the same");
        }
    }

    /** A {@code TIMESTAMP} has no zone, so it and its watermark are the time on the wall. */
    private ZoneId zoneOfWatermark() {
        boolean onTheWall = declared.getWatermarkSpecs().stream()
                .flatMap(spec -> declared.getColumn(spec.getRowtimeAttribute()).stream())
                .anyMatch(column ->
                        column.getDataType().getLogicalType().is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE));
        return onTheWall ? feeds.task().job().zone() : ZoneOffset.UTC;
    }

    private Refusal mistake(String what) {
        OptionalInt line = feeds.task().job().source(feeds.task().side()).stream()
                .flatMapToInt(script -> script.lineOf("(?i)\\bTABLE\\s[^;(\\n]*\\b" + input + "`?\\s*\\(").stream())
                .findFirst();
        return line.isPresent() ? new Mistake(line.getAsInt(), what) : new Refusal(what);
    }

    private Stream<Column.MetadataColumn> metadata() {
        return declared.getColumns().stream()
                .filter(Column.MetadataColumn.class::isInstance)
                .map(Column.MetadataColumn.class::cast);
    }

    private static String key(Column.MetadataColumn column) {
        return column.getMetadataKey().orElse(column.getName());
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return metadata()
                .collect(Collectors.toMap(
                        InputSource::key, Column::getDataType, (first, again) -> first, LinkedHashMap::new));
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType type) {
        produced = type;
    }

    @Override
    public void applyProjection(int[][] fields, DataType type) {
        produced = type;
    }

    @Override
    public boolean supportsNestedProjection() {
        return false;
    }

    @Override
    public void applyWatermark(WatermarkStrategy<RowData> strategy) {
        clause = strategy;
    }

    @Override
    public void applySourceWatermark() {}

    @Override
    public ChangelogMode getChangelogMode() {
        return ChangelogMode.insertOnly();
    }

    @Override
    public DynamicTableSource copy() {
        InputSource copy = of(feeds, input, declared);
        copy.produced = produced;
        copy.clause = clause;
        return copy;
    }

    @Override
    public String asSummaryString() {
        return input;
    }

    private static final class Static extends InputSource implements LookupTableSource {
        Static(Feeds feeds, String input, ResolvedSchema declared) {
            super(feeds, input, declared);
        }

        @Override
        public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
            int[] key = Stream.of(context.getKeys()).mapToInt(path -> path[0]).toArray();
            return LookupFunctionProvider.of(new StaticTable.Lookup(feeds.table(input, projection()), key));
        }
    }
}
