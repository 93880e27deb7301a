package tidemark.runfolder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.history.Step;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** The one place that knows a run folder's files. */
public record Layout(Path root) {
    /**
     * Of the folder as a whole. Format 1 has no histories, and no stamp of the code that made a side's state. Format 2 has
     * a job folder's records as JSON, and none of them raw.
     */
    public static final int FORMAT = 3;

    /** The files that the TPs add to a side's folder. These names are ours in any run folder, whatever job ran in it last. */
    static final List<String> TP_VIEWS = List.of("windows.csv", "emitted.csv", "alerts.csv", "boroughs.csv");

    private static final String TP_TABLE = "zones";

    /** Tells that the folder is ours, and carries the lock. */
    public Path mark() {
        return root.resolve(".tidemark");
    }

    /** Where a new run's input is recorded, until it is accepted and replaces the earlier run. */
    public Layout draft() {
        return new Layout(root.resolve(".tidemark-draft"));
    }

    public Path manifest() {
        return root.resolve("run.json");
    }

    public Path schedule() {
        return root.resolve("schedule.json");
    }

    public Path rejected() {
        return root.resolve("rejected.csv");
    }

    /** The rejected lines of an input that was refused, beside an earlier run that stays. */
    public Path refused() {
        return root.resolve("rejected-refused.csv");
    }

    public StepFolder steps(Job job) {
        return new StepFolder(root.resolve("steps"), job.stepFormat().extension());
    }

    public Path origins(int step) {
        return root.resolve("origins").resolve(step + ".csv");
    }

    public Path rejections(Step step) {
        return root.resolve("origins").resolve(step.number() + "-rejected.csv");
    }

    public Path partitions() {
        return root.resolve("origins").resolve("partitions.csv");
    }

    /** A number on each line, for each record of a step. It is missing if all would be 0. */
    public Path partitionsIn(int step) {
        return root.resolve("origins").resolve(step + "-partitions.txt");
    }

    public Path table(String name) {
        return root.resolve(name + "-used.csv");
    }

    public Map<String, Rows> readTables(Job job) throws IOException {
        Map<String, Rows> tables = new HashMap<>();
        for (Map.Entry<String, Schema> each : job.tables().entrySet()) {
            tables.put(each.getKey(), Rows.read(table(each.getKey()), each.getValue()));
        }
        return tables;
    }

    public Path simulated() {
        return root.resolve("simulated");
    }

    /** A copy of an input that came through a pipe, and could be read only once. */
    public Path piped() {
        return root.resolve("piped-input");
    }

    public Path summary() {
        return root.resolve("summary.json");
    }

    /** Every difference, of which the summary holds the first. */
    public Path differences() {
        return root.resolve("differences.csv");
    }

    public Path junit() {
        return root.resolve("junit.xml");
    }

    public Path page() {
        return root.resolve("report.html");
    }

    /** Tells an open page which run this is, and whether it has news. */
    public Path pageBeacon() {
        return root.resolve("report-live.js");
    }

    public Path pageUpdate() {
        return root.resolve("report-update.js");
    }

    /** The verdict for a pull request. */
    public Path markdown() {
        return root.resolve("summary.md");
    }

    public Path explanations() {
        return root.resolve("explanations.txt");
    }

    /** What {@code shrink} found. A later run leaves it, since it is the test of whether the job is mended. */
    public Path smallest() {
        return root.resolve("smallest.yaml");
    }

    /** It describes programs that were given with no job folder. */
    public Path jobFile() {
        return root.resolve("job.yaml");
    }

    /** The run of one output, where a job has several. */
    public Layout ofOutput(String name) {
        return new Layout(root.resolve(name));
    }

    public Path smallestRun() {
        return root.resolve("smallest");
    }

    public SideFolder of(Side side) {
        return new SideFolder(root.resolve(side.name()));
    }

    /** The names that a run has a use for, whatever its job. */
    public List<String> folderNames() {
        return Stream.of(
                        recordingFiles().stream(),
                        Stream.of(smallestRun()),
                        Side.ALL.stream().map(side -> of(side).root()))
                .flatMap(paths -> paths)
                .map(Disk::name)
                .toList();
    }

    public List<Path> verdictFiles() {
        return List.of(summary(), markdown(), junit(), page(), pageBeacon(), pageUpdate(), explanations(), refused());
    }

    /** What a run of any job was made of. The manifest is first: without it, what is left is no run to resume. */
    public List<Path> recordingFiles() {
        return List.of(
                manifest(),
                schedule(),
                rejected(),
                root.resolve("origins"),
                root.resolve("steps"),
                simulated(),
                piped(),
                table(TP_TABLE));
    }
}
