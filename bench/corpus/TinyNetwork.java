/** Trains a network with one hidden layer by back-propagation. */
public class TinyNetwork {
    private final int inputs = 24, units = 16;
    private final float[][] weights = new float[units][inputs];
    private final float[] hidden = new float[units], output = new float[units];

    float forward(float[] in) {
        float result = 0;
        for (int h = 0; h < units; h++) {
            float sum = 0.1f;
            for (int i = 0; i < inputs; i++) {
                sum += weights[h][i] * in[i];
            }
            hidden[h] = sum > 0 ? sum : 0.1f * sum;
            result += hidden[h] * output[h];
        }
        return result;
    }

    void backward(float[] in, float error, float rate) {
        for (int h = 0; h < units; h++) {
            float delta = error * output[h] * (hidden[h] > 0 ? 1f : 0.1f);
            output[h] -= rate * error * hidden[h];
            for (int i = 0; i < in.length; i++) {
                weights[h][i] -= rate * delta * in[i];
            }
        }
    }

    public static void main(String[] args) {
        TinyNetwork net = new TinyNetwork();
        float[] in = new float[net.inputs];
        double loss = 0;
        for (int sample = 0; sample < 12000; sample++) {
            for (int i = 0; i < in.length; i++) {
                in[i] = (sample * (i + 3)) % 19 / 19f;
            }
            float error = net.forward(in) - in[0] * in[1];
            net.backward(in, error, 0.01f);
            loss += error * error;
        }
        System.out.println(loss);
    }
}
