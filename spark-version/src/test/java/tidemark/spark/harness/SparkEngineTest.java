package tidemark.spark.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.side.Deployment;

class SparkEngineTest {
    @Test
    void hadoopsDefaultsStayForgottenAfterAQueryAndOurOwnSettingsStay(@TempDir Path folder) throws Exception {
        SparkEngine engine = SparkEngine.deployed(new Deployment(1, null));
        try {
            SparkSession spark = SparkSession.active();
            spark.read()
                    .text(Files.writeString(folder.resolve("lines"), "a").toString())
                    .count();

            assertThat(spark.sparkContext().hadoopConfiguration().getPropsWithPrefix(""))
                    .hasSizeLessThan(100)
                    .containsEntry("fs.file.impl", PlainFileSystem.class.getName());
        } finally {
            engine.close();
        }
    }
}
