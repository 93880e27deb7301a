package tidemark.side;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tidemark.format.ZoneTable;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.schedule.StepFolder;

/** One job for one side, and where its files lie in the run folder. */
public record Task(Side side, Settings settings, Path runFolder) {
    public static final String STEPS = "steps";
    public static final String ZONES = "zones-used.csv";

    /** What a side keeps from one run to the next, inside its own folder. */
    public static final List<String> FOLDERS = List.of("checkpoint", "parquet", "work");

    public StepFolder steps() {
        return new StepFolder(runFolder.resolve(STEPS), settings.job());
    }

    public ZoneTable zones() throws IOException {
        return ZoneTable.read(runFolder.resolve(ZONES));
    }

    public Path folder() {
        return runFolder.resolve(side.toString());
    }

    public Path checkpoint() {
        return folder().resolve("checkpoint");
    }

    public Path parquet() {
        return folder().resolve("parquet");
    }

    /** What the engine's sink and listeners write on the way to the result files. */
    public Path work() {
        return folder().resolve("work");
    }
}
