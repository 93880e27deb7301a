package tidemark.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.rows.Rows;
import tidemark.runfolder.Layout;
import tidemark.userjob.FolderJob;
import tidemark.userjob.definition.JobFolder;
import tidemark.verdict.Expected;
import tidemark.verdict.Status;

/** Times a user's job: the whole comparison, and then each side alone on the steps that it recorded. */
record FolderBench(BenchRunner runner, JobFolder folder) {
    private static final String OUT = "compare";

    Status run(int rounds) throws IOException {
        FolderJob job = folder.job();
        runner.console().note("bench: two runs that are not counted, to fill the caches");
        compare(runner.uncounted(), job.name());
        boolean agree = compare(runner.uncounted(), job.name()) == Status.AGREE.exitCode();
        // A chart may be passed on without the screen's warning.
        String workload = job.name() + (agree ? "" : " (the sides differ)");
        for (int round = 1; round <= rounds; round++) {
            runner.console().note("bench: round " + round + " of " + rounds);
            compare(runner, workload);
            Recording recording = Recording.open(new Layout(runner.scratch().resolve(OUT)), job);
            runner.figures().noteSize(workload, recording.schedule().records());
            for (Side side : job.sides()) {
                Rows table = recording.layout().of(side).read(job).history().result();
                new SideTrials(runner)
                        .alone(workload, recording, side, Map.of(), List.of(Expected.table("row", schema -> table)));
            }
        }
        if (!agree) {
            runner.console()
                    .result(
                            "The sides' results differ, so they may not have done the same work. tidemark compare shows how.");
        }
        return agree ? Status.AGREE : Status.DIFFER;
    }

    private int compare(BenchRunner with, String workload) throws IOException {
        return with.measure(
                        workload,
                        BenchRunner.COMPARE,
                        runner.tidemark("compare", folder.job().folder(), "--out", runner.fresh(OUT)),
                        0,
                        1)
                .status();
    }
}
