package tidemark.scenario.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.JobFolders;

class ConstantsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sum(CASE WHEN amount >= 100 THEN id END)             | 100 99 101
            WHERE 0.25 < o.AMOUNT                                | 0.25 0.24 0.26
            WHERE amount BETWEEN -5 AND 7                        | -5 -6 -4 7 6 8
            .filter(col("amount").geq(10_000L))                  | 10000 9999 10001
            .filter(order -> order.getAmount() > 3)              | 3 2 4
            LIMIT = 50; orders.where(F.col('amount') > LIMIT)    | 50 49 51
            "SELECT * FROM t WHERE amount IN ('big', 'small')"   | big small
            WHERE amount2 > 1 AND total_amount > 2               |
            SELECT amount FROM orders_of_the_shop WHERE id > 100 |
            """)
    void aColumnGetsThoseCloseToItsName(String code, String values) {
        assertThat(String.join(" ", Constants.in(code).near("amount"))).isEqualTo(values == null ? "" : values);
    }

    @Test
    void aSecretIsNone(@TempDir Path folder) throws IOException {
        JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {logins: {path: logins.csv, stream: true}}",
                "logins.csv",
                "user\nann\n",
                "spark.sql",
                "SELECT * FROM logins WHERE user = 'root' -- user password = 'CANARY'");

        assertThat(Constants.of(JobFolders.read(folder).job()).near("user")).containsExactly("root");
    }
}
