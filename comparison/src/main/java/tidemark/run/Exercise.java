package tidemark.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.intake.Address;
import tidemark.intake.InputSpec;
import tidemark.intake.files.Reading;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.rows.Rows;
import tidemark.sides.Sides;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;

/** A job, with what only the comparison needs of it: how its files are read, its model, and what the user expects. */
public interface Exercise {
    Job job();

    /** One for each stream. The address is that of a job with a single stream and none of its own. */
    List<InputSpec> specs(Address given);

    InputAnalysis inputAnalysis(Recording recording) throws IOException;

    /** The options for reading that the user gave, which a resumed run must keep. */
    Reading reading();

    /** Null for a job that comes with Tidemark. */
    default Manifest.@Nullable Brought brought() {
        return null;
    }

    /** The static tables that the user gave. For any other, the run takes the simulator's. */
    default Map<String, Rows> tables() throws IOException {
        return Map.of();
    }

    /** Refuses input files that do not go with the tables that the run has. */
    default void admit(List<Path> files, Map<String, Rows> tablesUsed) throws IOException {}

    /** The same, for a file or a topic's record that is known not to be the simulator's. */
    default void admitForeign(String name, Map<String, Rows> tablesUsed) throws IOException {}

    /** Itself once for each output that these sides have. They may have to build the job to tell. */
    default List<Exercise> outputs(Sides sides, List<Side> chosen, RunFolder folder) throws IOException {
        return List.of(this);
    }

    /** Leaves in the run folder what a later command needs to find the job again. */
    default void saveIn(RunFolder folder) throws IOException {}

    /** Whether the user has said what its table must be. */
    default boolean expectsTable() {
        return false;
    }

    default List<Expected> expected(RunFolder folder) throws IOException {
        return List.of();
    }
}
