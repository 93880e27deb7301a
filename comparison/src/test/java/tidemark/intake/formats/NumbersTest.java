package tidemark.intake.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $5.50        | 5.50
            5,50 €       | 5.50
            € 5,50       | 5.50
            -$5.50       | -5.50
            $-5.50       | -5.50
            ($5.50)      | -5.50
            $ (5.50)     | -5.50
            (5,50 €)     | -5.50
            $1,234,567.5 | 1234567.5
            1'234.50     | 1234.50
            1 234,567    | 1234.567
            1.234.567,5  | 1234567.5
            """)
    void aCurrencySignMayStandBeforeOrAfterTheDigits(String cell, BigDecimal number) throws Unreadable {
        assertThat(Numbers.parse(cell, true)).isEqualByComparingTo(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"5€50", "1$2", "5 € 500", "1.$5", "$5€", "$$5", "1,234 567", "1.234 567", "0 500"})
    void digitsAreNotJoinedAcrossWhatStandsBetweenThem(String cell) {
        assertThatThrownBy(() -> Numbers.parse(cell, true))
                .isInstanceOf(Unreadable.class)
                .hasMessage("'" + cell + "' is not a number");
    }
}
