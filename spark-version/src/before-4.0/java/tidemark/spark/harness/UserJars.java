package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.spark.JobArtifactSet$;
import org.apache.spark.JobArtifactState;
import org.apache.spark.sql.SparkSession;
import scala.Option;
import tidemark.program.PrivateFields;

/** Gives a session's tasks the user's classes, which no other session sees. Spark 3.5 keeps them for each thread. */
final class UserJars {
    private UserJars() {}

    static void add(SparkSession session, List<Path> jars) throws IOException {
        ThreadLocal<Option<JobArtifactState>> ofThread =
                PrivateFields.read(JobArtifactSet$.MODULE$, "currentClientSessionState");
        ofThread.set(
                jars.isEmpty()
                        ? Option.empty()
                        : Option.apply(new JobArtifactState(UUID.randomUUID().toString(), Option.empty())));
        for (Path jar : jars) {
            // A context serves each name once.
            Path copy = Files.copy(jar, jar.resolveSibling(UUID.randomUUID() + ".jar"));
            session.sparkContext().addJar(copy.toUri().toString());
        }
    }
}
