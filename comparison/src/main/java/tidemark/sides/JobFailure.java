package tidemark.sides;

import java.util.Optional;
import java.util.function.Function;
import tidemark.errors.Refusal;
import tidemark.job.Side;
import tidemark.usercode.RecordFailure;

/** A side's job has failed, where its engine has neither died nor stalled. */
public final class JobFailure extends Refusal {
    private final Side side;
    private final String reason;
    private final boolean running;

    JobFailure(String message, Side side, String reason, boolean running) {
        super(message);
        this.side = side;
        this.reason = reason;
        this.running = running;
    }

    /** The same, with more said after it. */
    public JobFailure with(String advice) {
        return new JobFailure(getMessage() + advice, side, reason, running);
    }

    /** For a command that leaves no run folder. */
    public String withoutLog() {
        return side.title() + " failed: " + reason;
    }

    public Side side() {
        return side;
    }

    /** Whether the job had started, so that records may be the cause. */
    public boolean wasRunning() {
        return running;
    }

    /** Whether both died of the same, on whichever record. Engines number their generated classes afresh in each run. */
    public boolean isLike(JobFailure other) {
        Function<String, String> kind = text -> RecordFailure.without(text).replaceAll("\\d+", "");
        return side.equals(other.side) && kind.apply(reason).equals(kind.apply(other.reason));
    }

    /** Whether both died of the same kind of error, wherever in their code. */
    public boolean hasErrorOf(JobFailure other) {
        Function<String, String> kind =
                text -> text.replaceFirst("^.*?:\\d+: ", "").replaceFirst("(?s)^(\\W*[\\w.]+).*", "$1");
        return kind.apply(reason).equals(kind.apply(other.reason));
    }

    /** The record on which the side said that it died. */
    public Optional<String> origin() {
        return RecordFailure.origin(reason);
    }
}
