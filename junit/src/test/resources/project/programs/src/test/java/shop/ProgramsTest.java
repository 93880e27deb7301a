package shop;

import org.junit.jupiter.api.Test;
import tidemark.junit.Tidemark;

class ProgramsTest {
    @Test
    void rightPort() throws Exception {
        Tidemark.programs(SparkWords.class, FlinkWords.class)
                .input("words", "words.txt")
                .arguments(SparkWords.class, "!")
                .assertAgrees();
    }
}
