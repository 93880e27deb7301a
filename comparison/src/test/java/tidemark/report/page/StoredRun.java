package tidemark.report.page;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import tidemark.Fixtures;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.report.LogsAnalysis;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.installation.Installation;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.files.Reading;
import tidemark.io.CsvFile;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.protocol.Answer;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.report.Report;
import tidemark.rows.Rows;
import tidemark.runfolder.Layout;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.sides.Engines;
import tidemark.sides.SideReport;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Terms;
import tidemark.verdict.Timing;
import tidemark.verdict.Verdict;

/** A logs run whose sides' files are the model's, each on its own clock. It starts no engine, and serves to test what is shown of a run. */
final class StoredRun {
    private StoredRun() {}

    static Report of(Path out, Path input, Batching batching, Map<String, String> settings) throws IOException {
        Job job = Fixtures.logs(settings);
        Recording recorded = Fixtures.record(out, input, batching);
        return of(new Recording(recorded.layout(), job, recorded.schedule(), recorded.partitions()));
    }

    static Report of(Path out, String name, Map<String, String> settings) throws IOException {
        Scenario scenario = new ScenarioFile(Fixtures.LOGS)
                .read(Installation.current().scenarios().resolve(name + ".yaml"));
        return of(scenario.with(settings).record(new Layout(out)).commit());
    }

    static Report of(Recording recording) throws IOException {
        return of(recording, Side.ALL, (side, history) -> history);
    }

    /** With some sides only, whose histories may be doctored. */
    static Report of(Recording recording, List<Side> sides, BiFunction<Side, History, History> doctor)
            throws IOException {
        Job job = recording.job();
        LogsSettings settings = new LogsSettings(job.settings());
        InputAnalysis inputAnalysis = LogsAnalysis.of(settings, recording);
        Map<Side, Results> results = new LinkedHashMap<>();
        Map<Side, SideReport> reports = new LinkedHashMap<>();
        for (Side side : sides) {
            results.put(
                    side,
                    new Results(doctor.apply(
                            side,
                            inputAnalysis
                                    .predictions()
                                    .get(Timing.of(side, job.clock()))
                                    .history())));
            reports.put(side, new SideReport(new Answer("1.0", "", 0, null, null), Duration.ZERO));
            recording.layout().of(side).write(results.get(side), CsvFile::write);
            for (Map.Entry<String, Rows> view :
                    LogViews.files(job.mode(), results.get(side)).entrySet()) {
                view.getValue().write(recording.layout().of(side).view(view.getKey()));
            }
        }
        Manifest manifest = Manifest.of(
                job, sides, Engines.LOCAL, new Address.OnDisk(Path.of("in")), null, Reading.USUAL, null, false, false);
        return Report.of(
                new Outcome(
                        manifest,
                        recording,
                        reports,
                        results,
                        Verdict.of(job, results, inputAnalysis.predictions(), Terms.of(job, List.of()))),
                inputAnalysis,
                Fixtures.ENGLISH);
    }
}
