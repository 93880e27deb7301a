package tidemark.intake.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sasl.jaas.config  | M required username="ann" password="hunter-2"; | Invalid username or password | Invalid username or password
            ssl.key.password  | hunter-2                                      | Cannot use 'hunter-2'        | Cannot use '…'
            security.protocol | SASL_SSLssl.key.password=hunter2              | Invalid value hunter2        | Invalid value …
            security.protocol | SASL                                          | Invalid value SASL           | Invalid value SASL
            """)
    void anErrorShowsNoWordOfASecret(String property, String value, String error, String shown) {
        assertThat(new Access(Map.of(property, value), null).withoutSecrets(error))
                .isEqualTo(shown);
    }

    @Test
    void norDoesTheRefusalOfAnAddress() {
        assertThatThrownBy(() -> Topic.parse("kafka://ann:hunter2@localhost:9092/logs", Access.USUAL))
                .hasMessageContaining("--kafka-config")
                .hasMessageNotContaining("hunter2");
    }
}
