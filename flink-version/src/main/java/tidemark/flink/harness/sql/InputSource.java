package tidemark.flink.harness.sql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.job.StreamInput;
import tidemark.rows.Schema;
import tidemark.usercode.Mistake;

/** An input, with the columns that a script declared for it, as the planner asks for them. */
abstract class InputSource implements ScanTableSource, SupportsProjectionPushDown, SupportsReadingMetadata, Cloneable {
    private static final String METADATA_PREFIX = "$metadata$";

    final Feeds feeds;
    final String input;
    final DeclaredTable table;

    /** The places of the physical columns that the query reads. Its metadata follow them. */
    int[] columns;

    List<String> metadata = List.of();
    RowType produced;

    InputSource(Feeds feeds, String input, DeclaredTable table) {
        this.feeds = feeds;
        this.input = input;
        this.table = table;
        produced = (RowType) table.schema().toPhysicalRowDataType().getLogicalType();
        columns = IntStream.range(0, produced.getFieldCount()).toArray();
    }

    abstract DataStream<RowData> rows(ScanContext context);

    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
        return new DataStreamScanProvider() {
            @Override
            public DataStream<RowData> produceDataStream(ProviderContext provider, StreamExecutionEnvironment streams) {
                return rows(context);
            }

            @Override
            public boolean isBounded() {
                return feeds.bounded() || feeds.stream(input).isEmpty();
            }
        };
    }

    /** For typed rows. Only the columns that the query reads need be in the input. */
    Projection projection() {
        Schema schema = requireNonNull(feeds.schemas().get(input));
        List<String> names = produced.getFieldNames().stream()
                .map(field -> field.replace(METADATA_PREFIX, ""))
                .map(field -> names(field)
                        .flatMap(name -> schema.find(name).stream())
                        .findFirst()
                        .orElseThrow(() -> mistake("the table " + input + " declares the column " + field
                                + ", which the input lacks. Add it to 'columns' in job.yaml. The input has: " + schema))
                        .lowerCase())
                .toList();
        return new Projection(schema, names, produced, feeds.task().job().zone());
    }

    /** The input's columns that a field may stand for. A connector's own {@code timestamp} is the event time. */
    private Stream<String> names(String field) {
        return Stream.concat(
                Stream.of(field),
                table.metadataColumns()
                        .filter(column -> column.getName().equals(field)
                                || DeclaredTable.key(column).equals(field))
                        .flatMap(column -> Stream.concat(
                                Stream.of(column.getName(), DeclaredTable.key(column)),
                                feeds.stream(input)
                                        .filter(stream ->
                                                DeclaredTable.key(column).equals("timestamp"))
                                        .map(StreamInput::time)
                                        .stream())));
    }

    void noteTypedRows() {
        if (!table.connector().equals(DeclaredTable.UNDECLARED)) {
            feeds.task()
                    .notes()
                    .add(new NotTried(
                            NotTried.Kind.PARSING,
                            table.name(),
                            table.format().isEmpty() ? table.connector() : table.format()));
        }
    }

    Refusal mistake(String what) {
        OptionalInt line =
                feeds.task().source().lineOf("(?i)\\bTABLE\\s[^;(\\n]*\\b" + Pattern.quote(table.name()) + "`?\\s*\\(");
        return line.isPresent() ? new Mistake(line.getAsInt(), what) : new Refusal(what);
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return table.metadata();
    }

    @Override
    public void applyReadableMetadata(List<String> keys, DataType type) {
        metadata = keys;
        produced = (RowType) type.getLogicalType();
    }

    @Override
    public void applyProjection(int[][] fields, DataType type) {
        columns = Stream.of(fields).mapToInt(path -> path[0]).toArray();
        produced = (RowType) type.getLogicalType();
    }

    @Override
    public boolean supportsNestedProjection() {
        return false;
    }

    @Override
    public DynamicTableSource copy() {
        try {
            return (InputSource) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    @Override
    public String asSummaryString() {
        return input;
    }
}
