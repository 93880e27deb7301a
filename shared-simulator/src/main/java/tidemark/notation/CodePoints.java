package tidemark.notation;

/** Orders text as UTF-8 bytes sort. {@link String#compareTo} differs beyond the basic plane. */
public final class CodePoints {
    private CodePoints() {}

    public static int compare(String left, String right) {
        int common = Math.min(left.length(), right.length());
        for (int at = 0; at < common; at++) {
            if (left.charAt(at) != right.charAt(at)) {
                return Integer.compare(left.codePointAt(at), right.codePointAt(at));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
