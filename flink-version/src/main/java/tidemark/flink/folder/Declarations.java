package tidemark.flink.folder;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogFunctionImpl;
import org.apache.flink.table.catalog.FunctionLanguage;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.NopOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.UseCatalogOperation;
import org.apache.flink.table.operations.UseDatabaseOperation;
import org.apache.flink.table.operations.command.AddJarOperation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.table.operations.ddl.AlterTableOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogOperation;
import org.apache.flink.table.operations.ddl.CreateDatabaseOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropOperation;
import tidemark.flink.harness.WallClock;
import tidemark.flink.tables.InputTables;
import tidemark.folder.FolderJob;
import tidemark.history.NotTried;
import tidemark.text.Refusal;

/** The statements before a script's query. Whatever would reach outside the process is replaced, or refused. */
record Declarations(StreamTableEnvironment tables, InputTables inputs, FolderJob job) {
    private static final List<Class<?>> IN_MEMORY = List.of(
            CreateTableOperation.class,
            CreateViewOperation.class,
            CreateDatabaseOperation.class,
            AlterTableOperation.class,
            DropOperation.class,
            UseCatalogOperation.class,
            UseDatabaseOperation.class,
            NopOperation.class);

    void apply(Operation statement) {
        if (statement instanceof SetOperation set) {
            set.getKey()
                    .ifPresent(
                            key -> set(key.strip(), set.getValue().orElseThrow().strip()));
        } else if (statement instanceof ResetOperation reset) {
            reset.getKey()
                    .filter(Declarations::shapesTheQuery)
                    .ifPresent(tables.getConfig().getConfiguration()::removeKey);
        } else if (statement instanceof CreateCatalogOperation catalog) {
            note(NotTried.Kind.CATALOG, catalog.getCatalogName());
            inputs.addCatalog(
                    tables,
                    catalog.getCatalogName(),
                    catalog.getProperties().getOrDefault("default-database", "default"));
        } else if (statement instanceof CreateTempSystemFunctionOperation function) {
            run(new CreateTempSystemFunctionOperation(
                    function.getFunctionName(),
                    fromLib(function.getFunctionName(), function.getCatalogFunction())
                            .getClassName(),
                    function.isIgnoreIfExists(),
                    function.getCatalogFunction().getFunctionLanguage(),
                    List.of(),
                    Map.of()));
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
        } else if (statement instanceof ModifyOperation || statement instanceof QueryOperation) {
            throw new Refusal(
                    "only the last statement may be a query or an INSERT, since one result is compared. Make this one a view, or a job of its own");
        } else {
            throw new Refusal(
                    "this statement is not run here. Before its query, a script may have tables, views, functions, catalogs and SET");
        }
    }

    private void run(Operation statement) {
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
