package tidemark.spark.harness;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Gives a session's tasks the user's classes, which no other session sees. */
final class UserJars {
    private UserJars() {}

    static void add(SparkSession session, List<Path> jars) {
        if (!jars.isEmpty()) {
            session.conf().set("spark.sql.artifact.isolation.enabled", true);
            jars.forEach(jar -> session.addArtifact(jar.toUri()));
        }
    }
}
