"use client";
import * as api from "node2vec-wasm";
import { useEffect } from "react";
import { report, tour } from "../train.js";

export default function Page() {
  useEffect(() => {
    tour(api, new URLSearchParams(location.search).get("files")).then(report);
  }, []);
  return <p>Training</p>;
}
