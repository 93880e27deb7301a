package tidemark.run;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.InputSpec;
import tidemark.intake.kafka.Access;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.notation.Percent;
import tidemark.run.job.ComparedJob;

/**
 * What one comparison is asked to do.
 *
 * @param input null for a simulated stream, or for a job that names its own
 * @param batching null for the standard one
 * @param crashAt the batch in which every side is killed
 */
public record Plan(
        ComparedJob compared,
        @Nullable Address input,
        Access kafka,
        @Nullable Batching batching,
        boolean idleBetweenBatches,
        Percent mostRejected,
        boolean resume,
        @Nullable Integer crashAt,
        @Nullable Live live) {

    /**
     * The pace of a live run.
     *
     * @param duration counted from when the engines are ready
     * @param mostSteps at which it ends, as if it were stopped
     */
    public record Live(Duration trigger, Duration duration, int mostSteps) {
        public Live {
            if (trigger.compareTo(Duration.ofMillis(100)) < 0) {
                throw new Refusal("--trigger must be 100ms or more.");
            }
        }
    }

    /** What the user asked for an input: by an option, or else in the job. */
    @Nullable
    Batching batching(InputSpec spec) {
        Batching asked = batching != null ? batching : spec.batching();
        if (spec.isTopic() && live != null) {
            return new Batching.Whole();
        }
        return spec.isTopic() && asked instanceof Batching.ByFiles ? null : asked;
    }

    /** The job's streams. An option that would apply to none of them is refused. */
    List<InputSpec> specs(Address otherwise) {
        List<InputSpec> specs = compared.specs(input != null ? input : otherwise);
        if (!kafka.equals(Access.USUAL) && specs.stream().noneMatch(InputSpec::isTopic)) {
            throw new Refusal("--kafka-config and --since need an input such as kafka://HOST:PORT/TOPIC.");
        }
        if (batching instanceof Batching.ByFiles && specs.stream().allMatch(InputSpec::isTopic)) {
            throw new Refusal("A topic has no files. Give --lines-per-batch in place of --files-per-batch.");
        }
        return specs;
    }

    boolean mayMerge(InputSpec spec) {
        return live == null && !spec.isTopic() && Batching.leavesOrder(batching(spec));
    }

    Plan of(ComparedJob other) {
        return new Plan(other, input, kafka, batching, idleBetweenBatches, mostRejected, resume, crashAt, live);
    }

    public Job job() {
        return compared.job();
    }

    public Plan {
        if (live != null && (crashAt != null || (batching != null && !(batching instanceof Batching.ByFiles)))) {
            throw new Refusal("--live makes batches of the files as they come, so it cannot take "
                    + "--lines-per-batch, --schedule or --crash-at.");
        }
        if ((resume || crashAt != null) && compared.job().clock() == Clock.TEXTBOOK) {
            throw new Refusal("--resume and --crash-at need a repeatable clock: on the textbook one, Flink "
                    + "forgets its watermark at a restart.");
        }
    }
}
