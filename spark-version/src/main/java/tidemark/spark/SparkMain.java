package tidemark.spark;

import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.side.SideServer;
import tidemark.side.Standalone;
import tidemark.spark.harness.SparkEngine;

/** The Spark side's entry point, for the comparison and for {@code spark-submit}. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] arguments) throws Exception {
        if (SideServer.isAskedFor(arguments)) {
            SideServer.serve(arguments, SparkEngine::deployed);
        } else {
            runAlone(Job.LOGS, arguments);
        }
    }

    public static void runAlone(Job job, String[] arguments) throws Exception {
        Standalone.run(Side.SPARK, job, arguments, SparkEngine::asSubmitted);
    }
}
