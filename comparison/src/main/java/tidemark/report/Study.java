package tidemark.report;

import java.util.Map;
import tidemark.run.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/** All that a job's model has to say about a recording. It is worked out while the sides run, and they see none of it. */
public interface Study {
    Map<Timing, Prediction> predictions();

    Story tell(Outcome outcome, Messages messages);
}
