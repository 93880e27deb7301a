package tidemark.report;

import java.io.IOException;
import java.util.Map;
import tidemark.recording.Recording;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/** All that a job's model has to say about a recording. It is worked out while the sides run, and they see none of it. */
public interface InputAnalysis {
    /** Goes on with the steps that a live run has gained. Its partitions must be the same. */
    void extend(Recording longer) throws IOException;

    Map<Timing, Prediction> predictions();

    /** Refuses a run that cannot show what the sides would do where they are deployed. */
    default void requireConclusive(Outcome outcome) {}

    JobReport tell(Outcome outcome, Messages messages);
}
