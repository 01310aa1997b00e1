/** CRC-32 by table and bit by bit, and Adler-32. */
public class CyclicChecks {
    private static final int[] TABLE = new int[256];

    static int shiftByte(int crc) {
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc & 1) != 0 ? (crc >>> 1) ^ 0xEDB88320 : crc >>> 1;
        }
        return crc;
    }

    static int byTable(byte[] data) {
        int crc = -1;
        for (int i = 0; i < data.length; i++) {
            crc = TABLE[(crc ^ data[i]) & 0xFF] ^ (crc >>> 8);
        }
        return ~crc;
    }

    static int byBit(byte[] data, int length) {
        int crc = -1;
        for (int i = 0; i < length; i++) {
            crc = shiftByte(crc ^ (data[i] & 0xFF));
        }
        return ~crc;
    }

    static int adler(byte[] data) {
        int a = 1, b = 0;
        for (byte value : data) {
            a = (a + (value & 0xFF)) % 65521;
            b = (b + a) % 65521;
        }
        return b << 16 | a;
    }

    public static void main(String[] args) {
        java.util.Arrays.setAll(TABLE, CyclicChecks::shiftByte);
        byte[] data = new byte[16384];
        new java.util.Random(1).nextBytes(data);
        long sum = 0;
        for (int round = 0; round < 250; round++) {
            data[round]++;
            sum += byTable(data) ^ byBit(data, 2048) ^ adler(data);
        }
        System.out.println(sum);
    }
}
