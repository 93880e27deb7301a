package tidemark.spark;

import tidemark.job.Jobs;
import tidemark.protocol.SideServer;
import tidemark.spark.harness.SparkEngine;

/** The Spark side's entry point, for the comparison and for {@code spark-submit}. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] arguments) throws Exception {
        if (SideServer.isAskedFor(arguments)) {
            SideServer.serve(arguments, SparkEngine::deployed);
        } else {
            SparkEngine.runAlone(Jobs.USUAL, arguments);
        }
    }
}
