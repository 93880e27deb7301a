package tidemark.flink;

import tidemark.flink.harness.FlinkEngine;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.side.SideServer;
import tidemark.side.Standalone;

/** The Flink sides' entry point, for the comparison and for {@code flink run}. */
public final class FlinkMain {
    private FlinkMain() {}

    public static void main(String[] arguments) throws Exception {
        if (SideServer.isAskedFor(arguments)) {
            SideServer.serve(arguments, FlinkEngine::deployed);
        } else {
            runAlone(Side.FLINK_DATASTREAM, Job.LOGS, arguments);
        }
    }

    public static void runAlone(Side side, Job job, String[] arguments) throws Exception {
        Standalone.run(side, job, arguments, FlinkEngine::asSubmitted);
    }
}
