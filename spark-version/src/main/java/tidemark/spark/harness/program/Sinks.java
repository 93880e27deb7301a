package tidemark.spark.harness.program;

import static org.apache.spark.sql.functions.col;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import scala.Option;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.job.Mode;
import tidemark.notation.Names;
import tidemark.program.PrivateFields;
import tidemark.program.ProgramRun;
import tidemark.spark.harness.SparkJob;

/** Keeps what a program would write to each sink, and hands it a query that only stands in for the real one. */
final class Sinks {
    private final List<SparkJob.Output> outputs = new CopyOnWriteArrayList<>();
    private final ProgramRun run;
    private final Supplier<Error> waits;

    /** The supplier ends the program where it is. */
    Sinks(ProgramRun run, Supplier<Error> waits) {
        this.run = run;
        this.waits = waits;
    }

    List<SparkJob.Output> outputs() {
        return List.copyOf(outputs);
    }

    /** Whether a static read is of what the program itself writes, which it does only once its queries have run. */
    boolean writes(List<String> names) {
        return outputs.stream().anyMatch(output -> !Collections.disjoint(output.names(), names));
    }

    /** The target is the option that the call's own argument stands for, with that argument. */
    StreamingQuery start(Object writer, Map<String, String> target) {
        if (run.hasEnded()) {
            throw waits.get();
        }
        Map<String, String> options = ReaderSettings.optionsOf(writer);
        options.putAll(target);
        String format = target.containsKey("table") ? "table" : PrivateFields.read(writer, "source");
        List<String> names = ReaderSettings.names(options);
        String name = names.isEmpty() ? format : names.get(0);
        Dataset<Row> rows = PrivateFields.<Dataset<?>>read(writer, "ds").toDF();
        if (format.equals("memory")) {
            rows.sparkSession().createDataFrame(List.<Row>of(), rows.schema()).createOrReplaceTempView(name);
        }
        Mode mode =
                Names.parse(Mode.class, PrivateFields.read(writer, "outputMode").toString());
        if (mode != Mode.APPEND && format.matches("parquet|json|csv|orc|text|avro")) {
            throw new Refusal("Spark's file sink takes append mode only, and this query has " + mode + " mode");
        }
        List<NotTried> notes = new ArrayList<>(List.of(
                new NotTried(format.startsWith("foreach") ? NotTried.Kind.FOREACH : NotTried.Kind.SINK, name, format)));
        Object trigger = PrivateFields.read(writer, "trigger");
        if (trigger.toString().matches("(OneTime|Continuous|RealTime)Trigger.*")) {
            notes.add(new NotTried(NotTried.Kind.SETTING, trigger.toString().replaceFirst("\\(.*", "")));
        }
        Stream.of(rows.columns())
                .filter(column -> format.equals("kafka") && column.matches("(?i)key|topic|headers"))
                .forEach(column -> notes.add(new NotTried(NotTried.Kind.BESIDE_VALUE, name, column)));
        outputs.add(new SparkJob.Output(
                names.isEmpty() ? List.of(name) : names,
                format.equals("kafka") ? rows.select(col("value").cast("string")) : rows,
                mode,
                notes));
        run.started();
        return standIn(name, rows.sparkSession());
    }

    /** To ask for a query's progress, or a second time whether it runs, is to wait for it. */
    private StreamingQuery standIn(String name, SparkSession spark) {
        UUID id = UUID.randomUUID();
        AtomicInteger asked = new AtomicInteger();
        return (StreamingQuery) Proxy.newProxyInstance(
                StreamingQuery.class.getClassLoader(),
                new Class<?>[] {StreamingQuery.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "name", "toString" -> name;
                    case "id", "runId" -> id;
                    case "hashCode" -> id.hashCode();
                    case "equals" -> self.toString().equals(String.valueOf(arguments[0]));
                    case "sparkSession" -> spark;
                    case "exception" -> Option.empty();
                    case "explain" -> null;
                    default -> {
                        if (method.getName().equals("isActive") && asked.incrementAndGet() == 1) {
                            yield true;
                        }
                        if (!method.getName().matches("awaitTermination|processAllAvailable|stop")) {
                            run.takeForAWait(method.getName());
                        }
                        throw waits.get();
                    }
                });
    }
}
