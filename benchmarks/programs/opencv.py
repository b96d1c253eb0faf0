#!/usr/bin/python3
# needs: python3-opencv
"""Common OpenCV operations through OpenCL, each once, compared with OpenCV's own code for the processor."""
import os

os.environ["OPENCV_OPENCL_DEVICE"] = ":CPU:"
import cv2
import numpy as np

cv2.setNumThreads(1)
assert cv2.ocl.useOpenCL()
HEIGHT, WIDTH = 240, 320
rng = np.random.default_rng(1)
colour = cv2.GaussianBlur(rng.integers(0, 256, (HEIGHT, WIDTH, 3), np.uint8), (0, 0), 2)
colour = cv2.normalize(colour, None, 0, 255, cv2.NORM_MINMAX)
for _ in range(25):
    corner, opposite, ink = (rng.integers(0, bound, count).tolist() for bound, count in [(300, 2), (300, 2), (255, 3)])
    cv2.rectangle(colour, corner, opposite, ink, 3)
grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
shifted = np.roll(grey, 2, 1)
real = grey.astype(np.float32) / 255
square = np.ones((5, 5), np.uint8)
rotation = cv2.getRotationMatrix2D((160, 120), 20, 1.1)
perspective = np.vstack([rotation, [1e-4, 0, 1]])

# `on` puts an array where the operation is to run.
operations = dict(
    gray=lambda on: cv2.cvtColor(on(colour), cv2.COLOR_BGR2GRAY),
    hsv=lambda on: cv2.cvtColor(on(colour), cv2.COLOR_BGR2HSV),
    lab=lambda on: cv2.cvtColor(on(colour), cv2.COLOR_BGR2Lab),
    add=lambda on: cv2.addWeighted(on(grey), .3, on(shifted), .7, 1),
    thresh=lambda on: cv2.threshold(on(grey), 99, 255, 0)[1],
    gauss=lambda on: cv2.GaussianBlur(on(grey), (7, 7), 1.5),
    box=lambda on: cv2.blur(on(colour), (5, 5)),
    median=lambda on: cv2.medianBlur(on(grey), 5),
    bilateral=lambda on: cv2.bilateralFilter(on(grey), 5, 30, 3),
    sobel=lambda on: cv2.Sobel(on(grey), cv2.CV_32F, 1, 0),
    laplace=lambda on: cv2.Laplacian(on(grey), cv2.CV_16S, ksize=5),
    filter2d=lambda on: cv2.filter2D(on(real), -1, np.arange(9, dtype=np.float32).reshape(3, 3)),
    erode=lambda on: cv2.erode(on(grey), square),
    canny=lambda on: cv2.Canny(on(grey), 50, 150),
    resize=lambda on: cv2.resize(on(colour), (500, 333)),
    area=lambda on: cv2.resize(on(colour), (111, 77), interpolation=cv2.INTER_AREA),
    affine=lambda on: cv2.warpAffine(on(colour), rotation, (WIDTH, HEIGHT)),
    persp=lambda on: cv2.warpPerspective(on(real), perspective, (WIDTH, HEIGHT)),
    pyrdown=lambda on: cv2.pyrDown(on(grey)),
    pyrup=lambda on: cv2.pyrUp(on(grey)),
    equalize=lambda on: cv2.equalizeHist(on(grey)),
    clahe=lambda on: cv2.createCLAHE().apply(on(grey)),
    integral=lambda on: cv2.integral(on(grey)),
    sum=lambda on: cv2.sumElems(on(colour)),
    minmax=lambda on: cv2.minMaxLoc(on(real))[:2],
    meanstd=lambda on: cv2.meanStdDev(on(grey))[1],
    norm=lambda on: cv2.norm(on(real)),
    transpose=lambda on: cv2.transpose(on(colour)),
    gemm=lambda on: cv2.gemm(on(real), on(real.T.copy()), 1, None, 0),
    dft=lambda on: cv2.dft(on(real), flags=cv2.DFT_COMPLEX_OUTPUT),
    match=lambda on: cv2.matchTemplate(on(grey), on(grey[50:62, 50:62].copy()), cv2.TM_CCOEFF_NORMED),
    harris=lambda on: cv2.cornerHarris(on(grey), 3, 3, .04),
    moments=lambda on: list(cv2.moments(on(grey)).values())[:10],
    fast=lambda on: sorted(p.pt for p in cv2.FastFeatureDetector_create(30).detect(on(grey))),
    nlmeans=lambda on: cv2.fastNlMeansDenoising(on(grey[:64, :64].copy()), None, 10, 5, 11),
    farneback=lambda on: cv2.calcOpticalFlowFarneback(on(grey), on(shifted), None, .5, 2, 9, 2, 5, 1.1, 0),
    stereo=lambda on: cv2.StereoBM_create(16, 9).compute(on(shifted), on(grey)),
    mog2=lambda on: (lambda m: (m.apply(on(grey)), m.apply(on(shifted)))[1])(cv2.createBackgroundSubtractorMOG2()),
)
for name, operation in operations.items():
    expected = np.asarray(operation(lambda array: array), float)
    result = operation(cv2.UMat)
    result = np.asarray(result.get() if isinstance(result, cv2.UMat) else result, float)
    assert np.abs(result - expected).mean() <= 0.02 * np.abs(expected).max(), name
