package tidemark.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.definition.JobFolder;
import tidemark.installation.Preparation;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.rows.Rows;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Layout;
import tidemark.sides.Engines;
import tidemark.sides.Sides;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;
import tidemark.verdict.Status;

/** Times a user's job: the whole comparison, and then each side alone on the steps that it recorded. */
record FolderBench(BenchRunner runner, JobFolder folder) {
    private static final String OUT = "compare";

    Status run(int rounds) throws IOException {
        Job job = firstOutput();
        runner.console().note("bench: runs that are not counted, to fill the caches");
        List<Integer> statuses = new ArrayList<>();
        runner.warmUp(() -> statuses.add(compare(runner.uncounted(), job, job.name())));
        boolean agree = statuses.get(0) == Status.AGREE.exitCode();
        // A chart may be passed on without the screen's warning.
        String workload = job.name()
                + job.pairing().map(output -> ", " + output.name()).orElse("")
                + (agree ? "" : " (the sides differ)");
        for (int round = 1; round <= rounds; round++) {
            runner.console().note("bench: round " + round + " of " + rounds);
            compare(runner, job, workload);
            Recording recording = Recording.open(new Layout(runner.scratch().resolve(OUT)), job);
            runner.figures().noteSize(workload, recording.schedule().records());
            for (Side side : Engines.LOCAL.sides(job)) {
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

    private Job firstOutput() throws IOException {
        try (Sides sides = new Sides(runner.installation(), Engines.LOCAL, Preparation.SILENT);
                RunFolder run = RunFolder.claim(runner.fresh(OUT))) {
            return ComparedJob.of(folder)
                    .outputs(sides, folder.job().sides(), run)
                    .get(0)
                    .job();
        }
    }

    private int compare(BenchRunner with, Job job, String workload) throws IOException {
        ProcessBuilder command = runner.tidemark(Stream.concat(
                        Stream.of("compare", folder.job().folder(), "--out", runner.fresh(OUT)),
                        job.pairing().map(output -> "--output=" + output.name()).stream())
                .toArray());
        return with.measure(workload, BenchRunner.COMPARE, command, 0, 1).status();
    }
}
