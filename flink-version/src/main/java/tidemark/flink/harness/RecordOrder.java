package tidemark.flink.harness;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.api.dag.Transformation;
import tidemark.flink.harness.clock.StepClock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Traits;
import tidemark.side.Task;

/** Whether the order of a step's records can change a job's rows. If it cannot, several readers may share the step. */
final class RecordOrder {
    /** The planner names its operators as {@code Calc[3]}, unless a script turns that off. */
    private static final Pattern PLANNED = Pattern.compile("(\\w+)\\[\\d+]");

    private static final Pattern IGNORES_ORDER = Pattern.compile(
            "Calc|Exchange|Expand|ConstraintEnforcer|WatermarkAssigner|WindowTableFunction|(Local|Global)?WindowAggregate|Group(Window)?Aggregate|TableToDataS\\w+");

    /** Whether a record is late for a session depends on those before it. */
    private static final Pattern ORDERED =
            Pattern.compile("(?i)\\b(SESSION\\w*|\\w+_VALUE\\w*|\\w*AGG\\w*|LAG\\w*|LEAD\\w*)(?<!Aggregate)\\(");

    private RecordOrder() {}

    /** Only a script's plan tells. Java, or a function from a jar, may keep anything from one record to the next. */
    static boolean cannotMatter(Task task, Output<?> output, StepClock clock) {
        Job job = task.job();
        if (job.has(Traits.Flag.IGNORES_ORDER)) {
            return true;
        }
        List<Transformation<?>> planned = output.stream().getTransformation().getTransitivePredecessors().stream()
                .filter(stage -> !clock.isSource(stage)
                        && PLANNED.matcher(stage.getName()).matches())
                .toList();
        boolean lastRowWins = job.mode() == Mode.UPDATE
                || (output.hasContract() && !output.key().isEmpty());
        return task.source().isSql()
                && task.source().jars().isEmpty()
                && job.inputs().size() + job.tables().size() == 1
                && !clock.readsChangeLog()
                && !lastRowWins
                && !planned.isEmpty()
                && planned.stream()
                        .allMatch(stage -> IGNORES_ORDER
                                        .matcher(stage.getName().replaceFirst("\\[.*", ""))
                                        .matches()
                                && !ORDERED.matcher(String.valueOf(stage.getDescription()))
                                        .find());
    }
}
