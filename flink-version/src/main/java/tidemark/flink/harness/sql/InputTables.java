package tidemark.flink.harness.sql;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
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
import tidemark.program.SourceNames;

/**
 * Flink asks a module for a table's source or sink before it looks at the table's connector. So it never looks.
 *
 * @param written gains what the planned {@code INSERT}s would write, for each table
 */
public record InputTables(Feeds feeds, SourceNames names, Map<String, StandInSink.Written> written)
        implements Module, DynamicTableSourceFactory, DynamicTableSinkFactory {
    public InputTables(Feeds feeds) {
        this(
                feeds,
                new SourceNames(
                        feeds.task().job(),
                        feeds.task().notes()::add,
                        feeds.task().notes()::add),
                new LinkedHashMap<>());
    }

    /** An environment in which each input is a table, and nothing else can be read. */
    public StreamTableEnvironment environment(StreamExecutionEnvironment streams) {
        StreamTableEnvironment tables = StreamTableEnvironment.create(
                streams,
                EnvironmentSettings.newInstance()
                        .withClassLoader(Thread.currentThread().getContextClassLoader())
                        .build());
        takeOver(tables);
        return tables;
    }

    public void takeOver(StreamTableEnvironment tables) {
        tables.getConfig().setLocalTimeZone(feeds.task().job().zone());
        tables.loadModule(factoryIdentifier(), this);
        String usual = tables.getCurrentCatalog();
        String database = tables.getCurrentDatabase();
        tables.useCatalog(null);
        ((TableEnvironmentInternal) tables).getCatalogManager().unregisterCatalog(usual, false);
        addCatalog(tables, usual, database);
        tables.useCatalog(usual);
    }

    @SuppressWarnings("deprecation") // Its successor takes the name of a factory, and no catalog that is already made.
    public void addCatalog(StreamTableEnvironment tables, String name, String database) {
        if (tables.getCatalog(name).isEmpty()) {
            tables.registerCatalog(name, new InputCatalog(name, database, feeds));
        }
    }

    public Collection<StandInSink.Written> sinks() {
        return written.values();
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
        return new StandInSink(
                new DeclaredTable(context),
                feeds,
                sink -> written.merge(context.getObjectIdentifier().toString(), sink, StandInSink.Written::plus));
    }

    @Override
    public DynamicTableSource createDynamicTableSource(Context context) {
        DeclaredTable table = new DeclaredTable(context);
        String input = names.find(table.names()).orElse(null);
        if (input != null && feeds.stream(input).isEmpty()) {
            return StaticSource.of(feeds, input, table);
        }
        if ((input == null || names.isSurvey()) && !table.isUnbounded() && names.hasStream()) {
            throw names.missingTable(Objects.requireNonNullElse(input, table.name()));
        }
        return StreamSource.of(feeds, names.stream(table.names()), table);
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
