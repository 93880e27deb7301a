package tidemark.flink.folder;

import static org.apache.flink.table.api.Expressions.$;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.operations.CreateTableASOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.types.utils.DataTypeUtils;
import tidemark.code.Statement;
import tidemark.flink.harness.FlinkJob;
import tidemark.flink.harness.Output;
import tidemark.flink.tables.InputTables;
import tidemark.folder.FolderJob;
import tidemark.history.NotTried;
import tidemark.job.Side;
import tidemark.text.Refusal;

/** A user's Flink script, as it is deployed. Flink parses each statement, and only what stays in memory is carried out. */
public final class SqlSide implements FlinkJob<FolderJob> {
    private static final Pattern WALL_CLOCK = Pattern.compile("(?i)\\b(NOW(?=\\s*\\()|UNIX_TIMESTAMP(?=\\s*\\(\\s*\\))"
            + "|CURRENT_(DATE|TIME|TIMESTAMP|ROW_TIMESTAMP)|LOCALTIME(STAMP)?)\\b");

    private static final String OPENS_SET = "(EXECUTE\\s+STATEMENT\\s+SET\\s+BEGIN|BEGIN\\s+STATEMENT\\s+SET)\\b";

    @Override
    public Output<?> output(StreamExecutionEnvironment streams, Inputs inputs, FolderJob job) {
        List<Statement> script = Statement.split(
                        job.sourceOf(inputs.feeds().task().side()), Side.Engine.FLINK)
                .stream()
                .flatMap(SqlSide::outsideStatementSet)
                .toList();
        script.stream()
                .flatMap(statement -> WALL_CLOCK.matcher(statement.words()).results())
                .map(call -> new NotTried(NotTried.Kind.WALL_CLOCK, call.group().toUpperCase(Locale.ROOT)))
                .forEach(inputs.feeds().task().notes()::add);
        InputTables connectors = new InputTables(inputs.feeds());
        StreamTableEnvironment tables = connectors.environment(streams);
        TableEnvironmentImpl flink = (TableEnvironmentImpl) tables;
        Declarations declarations = new Declarations(tables, connectors, job);
        for (Statement statement : script.subList(0, script.size() - 1)) {
            statement.run(sql -> {
                declarations.apply(flink.getParser().parse(sql).get(0));
                return sql;
            });
        }
        return script.get(script.size() - 1)
                .run(sql -> output(
                        streams,
                        tables,
                        connectors,
                        flink.getParser().parse(sql).get(0)));
    }

    /** A set of one {@code INSERT} is that statement. */
    private static Stream<Statement> outsideStatementSet(Statement statement) {
        String rest = Pattern.compile("(?i)^(" + OPENS_SET + "|END$)")
                .matcher(statement.text())
                .replaceFirst(words -> words.group().replaceAll("[^\\n]", " "));
        return rest.isBlank() ? Stream.empty() : Stream.of(new Statement(statement.line(), rest));
    }

    private static Output<?> output(
            StreamExecutionEnvironment streams, StreamTableEnvironment tables, InputTables connectors, Operation last) {
        TableEnvironmentImpl flink = (TableEnvironmentImpl) tables;
        if (last instanceof CreateTableASOperation filled) {
            flink.executeInternal(filled.getCreateTableOperation());
            return output(streams, tables, connectors, filled.toSinkModifyOperation(flink.getCatalogManager()));
        }
        if (last instanceof QueryOperation query) {
            return Output.of(tables, withPlainTimes(flink.createTable(query)));
        }
        if (last instanceof SinkModifyOperation insert && !insert.isUpdate() && !insert.isDelete()) {
            flink.getPlanner().translate(List.of(insert));
            streams.configure(tables.getConfig().getConfiguration());
            return Output.of(connectors.written().get(0));
        }
        throw new Refusal("its last statement must be the query: a SELECT, or an INSERT INTO");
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
}
