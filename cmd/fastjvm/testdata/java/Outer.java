package a;

public class Outer {}
