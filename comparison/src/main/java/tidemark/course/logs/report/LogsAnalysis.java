package tidemark.course.logs.report;

import java.io.IOException;
import java.util.Map;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.explain.Sample;
import tidemark.course.logs.explain.TradeOff;
import tidemark.course.logs.model.LogsSettings;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/** One pass of the model over a logs run, with all that the screen and the page draw from it. */
public record LogsAnalysis(LogsSettings job, Analysis analysis, Sample sample, TradeOff tradeOff)
        implements InputAnalysis {
    public static LogsAnalysis of(LogsSettings job, Recording recording) throws IOException {
        Sample sample = new Sample();
        TradeOff tradeOff = new TradeOff(job);
        Analysis analysis = Analysis.of(recording, job, sample, tradeOff);
        return new LogsAnalysis(job, analysis, sample, tradeOff);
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
    public JobReport tell(Outcome outcome, Messages messages) {
        return new LogsReport(this, outcome, messages);
    }
}
