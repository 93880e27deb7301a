package tidemark.flink.harness.query;

import static org.apache.flink.table.api.Expressions.$;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogFunctionImpl;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.catalog.FunctionLanguage;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.operations.CreateTableASOperation;
import org.apache.flink.table.operations.NopOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import org.apache.flink.table.operations.UseCatalogOperation;
import org.apache.flink.table.operations.UseDatabaseOperation;
import org.apache.flink.table.operations.command.AddJarOperation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.table.operations.ddl.AlterTableChangeOperation;
import org.apache.flink.table.operations.ddl.AlterTableOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogOperation;
import org.apache.flink.table.operations.ddl.CreateDatabaseOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropOperation;
import org.apache.flink.table.types.utils.DataTypeUtils;
import tidemark.errors.Refusal;
import tidemark.flink.harness.Output;
import tidemark.flink.harness.WallClock;
import tidemark.flink.harness.sql.InputTables;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.Traits;

/**
 * Carries out a script's or a program's statements. What stays in memory is done, an {@code INSERT} or a query is only
 * planned, and whatever would reach outside the process is replaced, or refused.
 *
 * @param queries gains the rows of each that has no sink
 */
public record TableStatements(StreamTableEnvironment tables, InputTables inputs, Job job, List<Output<?>> queries) {
    private static final List<Class<?>> IN_MEMORY = List.of(
            CreateTableOperation.class,
            CreateViewOperation.class,
            CreateDatabaseOperation.class,
            AlterTableOperation.class,
            DropOperation.class,
            UseCatalogOperation.class,
            UseDatabaseOperation.class,
            NopOperation.class);

    public void apply(Operation statement) {
        TableEnvironmentImpl flink = (TableEnvironmentImpl) tables;
        if (statement instanceof StatementSetOperation all) {
            all.getOperations().forEach(this::apply);
        } else if (statement instanceof CreateTableASOperation filled) {
            run(filled.getCreateTableOperation());
            apply(filled.toSinkModifyOperation(flink.getCatalogManager()));
        } else if (statement instanceof SinkModifyOperation insert && !insert.isUpdate() && !insert.isDelete()) {
            flink.getPlanner()
                    .translate(List.of(job.has(Traits.Flag.WITHOUT_SINK_CONTRACTS) ? withoutContract(insert) : insert));
        } else if (statement instanceof QueryOperation query) {
            queries.add(Output.of(tables, withPlainTimes(flink.createTable(query))));
        } else if (statement instanceof SetOperation set) {
            set.getKey()
                    .ifPresent(
                            key -> set(key.strip(), set.getValue().orElseThrow().strip()));
        } else if (statement instanceof ResetOperation reset) {
            reset.getKey()
                    .filter(TableStatements::shapesTheQuery)
                    .ifPresent(tables.getConfig().getConfiguration()::removeKey);
        } else if (statement instanceof CreateCatalogOperation catalog) {
            addCatalog(catalog.getCatalogName(), catalog.getProperties().getOrDefault("default-database", "default"));
        } else if (statement instanceof CreateTempSystemFunctionOperation function) {
            String name = function.getFunctionName();
            run(new CreateTempSystemFunctionOperation(
                    name,
                    function.isIgnoreIfExists(),
                    UserDefinedFunctionHelper.instantiateFunction(
                            Thread.currentThread().getContextClassLoader(),
                            tables.getConfig(),
                            name,
                            fromLib(name, function.getCatalogFunction()))));
        } else if (statement instanceof CreateCatalogFunctionOperation function) {
            run(new CreateCatalogFunctionOperation(
                    function.getFunctionIdentifier(),
                    fromLib(function.getFunctionName(), function.getCatalogFunction()),
                    function.isIgnoreIfExists(),
                    function.isTemporary()));
        } else if (statement instanceof AddJarOperation jar) {
            note(NotTried.Kind.JAR, jar.getPath().replaceFirst("[?#].*", "").replaceFirst(".*/", ""));
        } else if (IN_MEMORY.stream().anyMatch(kind -> kind.isInstance(statement))) {
            run(statement);
        } else {
            throw new Refusal(
                    "this statement is not run here. There may be tables, views, functions, catalogs, SET, INSERT INTO and a query");
        }
    }

    private static SinkModifyOperation withoutContract(SinkModifyOperation insert) {
        ContextResolvedTable sink = insert.getContextResolvedTable();
        ResolvedSchema open = ResolvedSchema.of(sink.getResolvedSchema().getColumns().stream()
                .map(column -> column.copy(column.getDataType().nullable()))
                .toList());
        CatalogTable printed = CatalogTable.newBuilder()
                .schema(org.apache.flink.table.api.Schema.newBuilder()
                        .fromResolvedSchema(open)
                        .build())
                .options(Map.of("connector", "print"))
                .build();
        return new SinkModifyOperation(
                ContextResolvedTable.temporary(sink.getIdentifier(), new ResolvedCatalogTable(printed, open)),
                insert.getChild());
    }

    public void addCatalog(String name, String database) {
        note(NotTried.Kind.CATALOG, name);
        inputs.addCatalog(tables, name, database);
    }

    /** A stream could carry only one time attribute. */
    private static Table withPlainTimes(Table query) {
        return query.select(query.getResolvedSchema().getColumns().stream()
                .map(column -> $(column.getName())
                        .cast(DataTypeUtils.removeTimeAttribute(column.getDataType())
                                .nullable())
                        .as(column.getName()))
                .toArray(Expression[]::new));
    }

    private void run(Operation statement) {
        // Flink would open such a table without asking for a stand-in.
        Map<String, String> options = statement instanceof CreateTableOperation table
                ? table.getCatalogTable().getOptions()
                : statement instanceof AlterTableChangeOperation change
                        ? change.getNewTable().getOptions()
                        : Map.of();
        if (options.containsKey("connector.type")) {
            throw new Refusal(
                    "a table with the legacy option 'connector.type' cannot be given a stand-in. Declare it with 'connector'");
        }
        ((TableEnvironmentInternal) tables).executeInternal(statement);
    }

    private void set(String key, String value) {
        Configuration setting = Configuration.fromMap(Map.of(key, value));
        WallClock.requireWatermarks(setting);
        if (key.equals(TableConfigOptions.LOCAL_TIME_ZONE.key())) {
            job.requireZone(value);
        } else if (setting.get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING) {
            throw WallClock.batchMode();
        } else if (key.equals(ExecutionConfigOptions.IDLE_STATE_RETENTION.key())) {
            Duration ttl = setting.get(ExecutionConfigOptions.IDLE_STATE_RETENTION);
            if (!ttl.isZero()) {
                inputs.feeds().task().notes().add(NotTried.stateTtl(key, ttl));
            }
        } else if (shapesTheQuery(key)) {
            tables.getConfig().set(key, value);
        } else if (!key.equals(ExecutionOptions.RUNTIME_MODE.key())) {
            note(NotTried.Kind.SETTING, key);
        }
    }

    private void note(NotTried.Kind kind, String name) {
        inputs.feeds().task().notes().add(new NotTried(kind, name));
    }

    /** Other settings go by the wall clock, or are about the deployment, such as checkpoints and parallelism, which are the harness's. */
    private static boolean shapesTheQuery(String key) {
        return key.matches(
                "table\\.(exec\\.(?!resource\\.|source\\.idle-timeout)|optimizer\\.|legacy-|column-expansion-).*"
                        + "|pipeline\\.global-job-parameters");
    }

    /** Its class comes from the folder's lib, and never from a jar that the script names. */
    private CatalogFunction fromLib(String name, CatalogFunction function) {
        if (function.getFunctionLanguage() == FunctionLanguage.PYTHON) {
            throw new Refusal("a function in Python cannot be run here");
        }
        if (!function.getFunctionResources().isEmpty()) {
            note(NotTried.Kind.JAR, name);
        }
        return new CatalogFunctionImpl(function.getClassName(), function.getFunctionLanguage());
    }
}
