package tidemark.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import tidemark.folder.FolderJob;
import tidemark.folder.intake.JobFolder;
import tidemark.history.Rows;
import tidemark.job.Side;
import tidemark.layout.Layout;
import tidemark.recording.Recording;
import tidemark.verdict.Expected;
import tidemark.verdict.Status;

/** Times a user's job: the whole comparison, and then each side alone on the steps that it recorded. */
record FolderBench(Rig rig, JobFolder folder) {
    private static final String OUT = "compare";

    Status run(int rounds) throws IOException {
        FolderJob job = folder.job();
        rig.console().note("bench: two runs that are not counted, to fill the caches");
        compare(rig.uncounted(), job.name());
        boolean agree = compare(rig.uncounted(), job.name()) == Status.AGREE.exitCode();
        // A chart may be passed on without the screen's warning.
        String workload = job.name() + (agree ? "" : " (the sides differ)");
        for (int round = 1; round <= rounds; round++) {
            rig.console().note("bench: round " + round + " of " + rounds);
            compare(rig, workload);
            Recording recording = Recording.open(new Layout(rig.scratch().resolve(OUT)), job);
            rig.figures().noteSize(workload, recording.schedule().records());
            for (Side side : job.sides()) {
                Rows table = recording.layout().of(side).read(job).history().result();
                new SideTrials(rig)
                        .alone(workload, recording, side, Map.of(), List.of(Expected.table("row", schema -> table)));
            }
        }
        if (!agree) {
            rig.console()
                    .result(
                            "The sides' results differ, so they may not have done the same work. tidemark compare shows how.");
        }
        return agree ? Status.AGREE : Status.DIFFER;
    }

    private int compare(Rig with, String workload) throws IOException {
        return with.measure(
                        workload,
                        Rig.COMPARE,
                        rig.tidemark("compare", folder.job().folder(), "--out", rig.fresh(OUT)),
                        0,
                        1)
                .status();
    }
}
