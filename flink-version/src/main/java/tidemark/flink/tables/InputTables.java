package tidemark.flink.tables;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.module.Module;
import tidemark.text.Refusal;
import tidemark.text.Times;

/**
 * Flink asks a module for a table's source or sink before it looks at the table's connector. So it never looks.
 *
 * @param written gains what each planned {@code INSERT} would write
 */
public record InputTables(Feeds feeds, List<StandInSink.Written> written)
        implements Module, DynamicTableSourceFactory, DynamicTableSinkFactory {
    public InputTables(Feeds feeds) {
        this(feeds, new ArrayList<>());
    }

    /** An environment in which each input is a table, and nothing else can be read. */
    public StreamTableEnvironment environment(StreamExecutionEnvironment streams) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(
                streams,
                EnvironmentSettings.newInstance()
                        .withClassLoader(Thread.currentThread().getContextClassLoader())
                        .build());
        tables.getConfig().setLocalTimeZone(feeds.task().job().zone());
        tables.loadModule(factoryIdentifier(), this);
        String usual = tables.getCurrentCatalog();
        String database = tables.getCurrentDatabase();
        tables.useCatalog(null);
        ((TableEnvironmentInternal) tables).getCatalogManager().unregisterCatalog(usual, false);
        addCatalog(tables, usual, database);
        tables.useCatalog(usual);
        return tables;
    }

    @SuppressWarnings("deprecation") // Its successor takes the name of a factory, and no catalog that is already made.
    public void addCatalog(StreamTableEnvironment tables, String name, String database) {
        if (tables.getCatalog(name).isEmpty()) {
            tables.registerCatalog(name, new InputCatalog(name, database, feeds));
        }
    }

    /** A duration in SQL. */
    public static String interval(Duration time) {
        String clock =
                Times.iso(time.toMillis()).substring("1970-01-01T".length()).replace("Z", "");
        return "INTERVAL '" + time.toDays() + " " + clock + "' DAY(3) TO SECOND(3)";
    }

    @Override
    public Optional<DynamicTableSourceFactory> getTableSourceFactory() {
        return Optional.of(this);
    }

    @Override
    public Optional<DynamicTableSinkFactory> getTableSinkFactory() {
        return Optional.of(this);
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        return new StandInSink(new DeclaredTable(context), feeds, written::add);
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        String table = context.getObjectIdentifier().getObjectName();
        Set<String> inputs = feeds.schemas().keySet();
        String input = inputs.stream()
                .filter(table::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                        () -> new Refusal("it reads the table " + table + ", which is not an input in job.yaml, and no"
                                + " connector is ever opened. The inputs are: " + String.join(", ", inputs)));
        DeclaredTable declared = new DeclaredTable(context);
        return feeds.stream(input)
                .<InputSource>map(stream -> new StreamSource(feeds, stream, declared))
                .orElseGet(() -> StaticSource.of(feeds, input, declared));
    }

    @Override
    public String factoryIdentifier() {
        return "tidemark";
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }
}
