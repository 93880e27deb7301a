package tidemark.flink;

import tidemark.flink.harness.FlinkEngine;
import tidemark.job.Jobs;
import tidemark.job.Side;
import tidemark.protocol.SideServer;

/** The Flink sides' entry point, for the comparison and for {@code flink run}. */
public final class FlinkMain {
    private FlinkMain() {}

    public static void main(String[] arguments) throws Exception {
        if (SideServer.isAskedFor(arguments)) {
            SideServer.serve(arguments, FlinkEngine::deployed);
        } else {
            FlinkEngine.runAlone(Side.FLINK_DATASTREAM, Jobs.USUAL, arguments);
        }
    }
}
