package shop;

import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tidemark.junit.Tidemark;

class ScriptsTest {
    @Test
    void rightPort() throws Exception {
        Tidemark.job("jobs/right").assertAgrees();
    }

    @Test
    void wrongPort() throws Exception {
        Tidemark.job("jobs/wrong").assertAgrees();
    }

    @TestFactory
    List<DynamicTest> scenarios() throws Exception {
        return Tidemark.job("jobs/wrong").scenarios();
    }

    @Test
    void noEngine() {
        assertNull(getClass().getResource("/org/apache/spark/sql/Dataset.class"));
        assertNull(getClass().getResource("/org/apache/flink/configuration/Configuration.class"));
    }
}
