package tidemark.logs.report;

import java.io.IOException;
import java.util.Map;
import tidemark.logs.LogsJob;
import tidemark.logs.explain.Analysis;
import tidemark.logs.explain.Sample;
import tidemark.logs.explain.TradeOff;
import tidemark.recording.Recording;
import tidemark.report.Messages;
import tidemark.report.Story;
import tidemark.report.Study;
import tidemark.run.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/** One pass of the model over a logs run, with all that the screen and the page draw from it. */
public record LogsStudy(LogsJob job, Analysis analysis, Sample sample, TradeOff tradeOff) implements Study {
    public static LogsStudy of(LogsJob job, Recording recording) throws IOException {
        Sample sample = new Sample();
        TradeOff tradeOff = new TradeOff(job);
        Analysis analysis = Analysis.of(recording, job, sample, tradeOff);
        return new LogsStudy(job, analysis, sample, tradeOff);
    }

    @Override
    public void extend(Recording longer) throws IOException {
        analysis.extend(longer);
    }

    @Override
    public Map<Timing, Prediction> predictions() {
        return analysis.predictions();
    }

    @Override
    public Story tell(Outcome outcome, Messages messages) {
        return new LogsStory(this, outcome, messages);
    }
}
