package tidemark.result;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import tidemark.format.Csv;

/** A window above the threshold, with its error rate to three decimals. */
public record Alert(WindowKey key, BigDecimal errorRate) {
    public static final List<String> COLUMNS = Csv.join(WindowKey.COLUMNS, List.of("error_rate"));

    public Alert {
        errorRate = errorRate.setScale(3, RoundingMode.HALF_UP);
    }

    public static Alert parse(List<String> cells) {
        return new Alert(WindowKey.parse(cells), new BigDecimal(cells.get(3)));
    }

    public List<String> cells() {
        return Csv.join(key.cells(), List.of(errorRate.toPlainString()));
    }
}
