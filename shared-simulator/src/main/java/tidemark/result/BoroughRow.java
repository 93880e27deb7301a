package tidemark.result;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import tidemark.format.Csv;

/** A borough's trips and revenue so far. A revenue with a fraction of a cent is an error, never rounded away. */
public record BoroughRow(String borough, long trips, BigDecimal revenue) {
    public static final List<String> COLUMNS = List.of("borough", "trips", "revenue");

    public BoroughRow {
        revenue = revenue.setScale(2, RoundingMode.UNNECESSARY);
    }

    public static BoroughRow parse(List<String> cells) {
        return new BoroughRow(Csv.unguard(cells.get(0)), Long.parseLong(cells.get(1)), new BigDecimal(cells.get(2)));
    }

    public List<String> cells() {
        return List.of(Csv.guard(borough), Long.toString(trips), revenue.toPlainString());
    }
}
