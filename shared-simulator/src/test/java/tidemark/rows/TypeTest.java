package tidemark.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.errors.Refusal;

class TypeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BIGINT                                  | bigint
            decimal( 10, 2 )                        | decimal(10,2)
            ARRAY<row<Id: int, `a b` array<date>>>  | array<row<Id int, `a b` array<date>>>
            """)
    void isReadAsUsersWriteItAndAsItIsWritten(String given, String written) {
        assertThat(Type.named(given)).hasToString(written).isEqualTo(Type.named(written));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"integer", "decimal(10", "decimal(39,0)", "decimal(2,3)", "array<int", "row<>", "int int", ""})
    void isRefusedWhenMalformed(String text) {
        assertThatThrownBy(() -> Type.named(text)).isInstanceOf(Refusal.class);
    }

    @Test
    void aNestedValueSurvivesItsText() {
        Type type = Type.named("array<row<at timestamp, n decimal(4,2), s string, x double>>");
        List<Object> cells = List.of(Instant.EPOCH, new BigDecimal("1.50"), "'=\"é\n", Double.NaN);
        Object value = Arrays.asList(Values.row(type.element().parts(), cells::get), null);

        assertThat(type.parse(Values.text(value))).isEqualTo(value);
    }
}
