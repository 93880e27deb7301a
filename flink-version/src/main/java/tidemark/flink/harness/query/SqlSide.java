package tidemark.flink.harness.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import tidemark.errors.Refusal;
import tidemark.flink.harness.FlinkJob;
import tidemark.flink.harness.Output;
import tidemark.flink.harness.sql.Feeds;
import tidemark.flink.harness.sql.InputTables;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.usercode.Statement;

/** A user's Flink script, as it is deployed. Flink parses each statement, and only what stays in memory is carried out. */
public final class SqlSide implements FlinkJob {
    private static final Pattern WALL_CLOCK = Pattern.compile("(?i)\\b(NOW(?=\\s*\\()|UNIX_TIMESTAMP(?=\\s*\\(\\s*\\))"
            + "|CURRENT_(DATE|TIME|TIMESTAMP|ROW_TIMESTAMP)|LOCALTIME(STAMP)?)\\b");

    private static final String OPENS_SET = "(EXECUTE\\s+STATEMENT\\s+SET\\s+BEGIN|BEGIN\\s+STATEMENT\\s+SET)\\b";

    @Override
    public List<Output<?>> outputs(StreamExecutionEnvironment streams, Feeds feeds, Job job) {
        List<Statement> script = Statement.split(job.source(feeds.task().side()), Side.Engine.FLINK).stream()
                .flatMap(SqlSide::outsideStatementSet)
                .toList();
        script.stream()
                .flatMap(statement -> WALL_CLOCK.matcher(statement.words()).results())
                .map(call -> new NotTried(NotTried.Kind.WALL_CLOCK, call.group().toUpperCase(Locale.ROOT)))
                .forEach(feeds.task().notes()::add);
        InputTables connectors = new InputTables(feeds);
        StreamTableEnvironment tables = connectors.environment(streams);
        List<Output<?>> outputs = new ArrayList<>();
        TableStatements statements = new TableStatements(tables, connectors, job, outputs);
        for (Statement statement : script) {
            statement.run(sql -> {
                Operation parsed =
                        ((TableEnvironmentImpl) tables).getParser().parse(sql).get(0);
                if (parsed instanceof QueryOperation && !statement.equals(script.get(script.size() - 1))) {
                    throw new Refusal(
                            "only the last statement may be a query with no sink. Make this one a view, or an INSERT");
                }
                statements.apply(parsed);
                return sql;
            });
        }
        connectors.sinks().forEach(sink -> outputs.add(Output.of(sink)));
        if (outputs.isEmpty()) {
            throw new Refusal("its last statement must be the query: a SELECT, or an INSERT INTO");
        }
        streams.configure(tables.getConfig().getConfiguration());
        return outputs;
    }

    /** Each {@code INSERT} is an output, in a set or not. */
    private static Stream<Statement> outsideStatementSet(Statement statement) {
        String rest = Pattern.compile("(?i)^(" + OPENS_SET + "|END$)")
                .matcher(statement.text())
                .replaceFirst(words -> words.group().replaceAll("[^\\n]", " "));
        return rest.isBlank() ? Stream.empty() : Stream.of(new Statement(statement.line(), rest));
    }
}
