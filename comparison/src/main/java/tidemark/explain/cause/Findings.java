package tidemark.explain.cause;

import java.util.ArrayList;
import java.util.List;

/** The causes and, where differences are left with none, what was tried in vain or could not be tried. */
public record Findings(List<Cause> causes, List<Sentence> ruledOut) {
    public static final Findings NONE = new Findings(List.of(), List.of());

    /** To be added to. */
    public static Findings empty() {
        return new Findings(new ArrayList<>(), new ArrayList<>());
    }

    public void ruleOut(String key, Object... values) {
        ruledOut.add(Sentence.of(key, values));
    }
}
