"""Deployment: who sets down what, and where it may stand."""
